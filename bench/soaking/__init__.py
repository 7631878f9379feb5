"""The parts of the soak: the provider's script, the players, and the books that are checked afterwards."""
