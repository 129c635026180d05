"""Guessing what a sentence means, with a local sentence encoder."""
