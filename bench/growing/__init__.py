"""The parts of the growth benchmark: a world of a given size, and the work that is timed in it."""
