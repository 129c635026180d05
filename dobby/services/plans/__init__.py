"""What the AI wants written, as steps that wait for a person's Proceed. No model is in here."""
