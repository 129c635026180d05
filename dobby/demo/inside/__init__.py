"""Runs in Home Assistant's own Python, and imports nothing else of Dobby's."""
