"""Pickers: each turns a stored value into choices, and what was chosen back into a value."""
