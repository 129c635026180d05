"""Watches, which report when a condition holds. They never command a device."""
