"""Benchmarks. Each module with a `measure` function is one; `python -m bench [NAME...]` runs them."""
