"""The small values and helpers that every layer shares."""
