"""The latest state of each device, for anything that only looks."""
