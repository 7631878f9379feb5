"""The Python API: a character that lives in the game's own process, with no server."""
