"""Commands for later: named schedules, and the endings of timed commands."""
