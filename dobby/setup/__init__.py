"""From all that Home Assistant has to a house that a family can use."""
