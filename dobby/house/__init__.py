"""The house file: what the household has decided."""
