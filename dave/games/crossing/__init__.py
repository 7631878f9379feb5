"""Crossing: a frog crosses a road and a river to five lily pads."""
