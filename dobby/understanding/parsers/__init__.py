"""Parsers: each turns text into candidate frames."""
