"""Untidy houses that Dobby is set up on with no editing, and a family's sentences for each."""
