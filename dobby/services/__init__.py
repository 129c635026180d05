"""Use cases that every channel calls."""
