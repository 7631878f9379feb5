"""All the Python that knows one game, a package for each."""
