"""A real Home Assistant with pretend devices."""
