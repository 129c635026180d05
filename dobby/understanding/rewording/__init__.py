"""Guesses for all but plain commands: the encoder says what is asked, and the resolver binds it."""
