"""Pickers: each turns a stored value into choices, and the choices into a draft's own words."""
