"""The lawn Adventure."""
