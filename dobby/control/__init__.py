"""A command's way from a request to its outcome."""
