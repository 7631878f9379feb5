"""Any live game: clock, frames, inputs, saves, and offers held for acceptance."""
