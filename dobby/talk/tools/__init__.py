"""The typed tools that both the phrase path and the model call."""
