"""What every posted form shares: acting once, noticing other changes, and plain errors."""
