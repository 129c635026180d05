"""Reminders: some words for one person, at a time or as somebody comes home."""
