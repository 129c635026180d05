"""Small frozen values that every layer shares."""
