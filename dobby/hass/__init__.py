"""The only code that speaks to Home Assistant."""
