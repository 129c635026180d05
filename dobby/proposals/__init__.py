"""What waits for a person's agreement, and what happens once they give it."""
