"""Benchmarks. Each is run with `python -m evals.NAME`."""
