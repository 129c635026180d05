"""Reminders on the pages and in the JSON API."""
