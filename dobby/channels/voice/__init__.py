"""Dobby as a Wyoming conversation agent, for Home Assistant's voice pipeline."""
