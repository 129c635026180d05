"""Dobby's tools, served to outside agents."""
