"""Dash: a garden gnome runs and jumps through the back yard."""
