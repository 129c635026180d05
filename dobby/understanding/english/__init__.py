"""English words, numbers and times, read without reference to any house."""
