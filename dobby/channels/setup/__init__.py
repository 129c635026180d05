"""The pages that set up a house, which are served while there is no house file."""
