"""Parsers: each turns words into candidate frames, and binds nothing."""
