"""The HTTP interface and the server that runs it."""
