"""The model path, for what the phrase path cannot read."""
