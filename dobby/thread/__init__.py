"""The household's one thread: its lines and their wording."""
