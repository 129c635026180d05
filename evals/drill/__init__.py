"""The fault drill: `python -m evals.drill --help`."""
