"""The model that needs no key: fetched, converted and served by a child process on this machine."""
