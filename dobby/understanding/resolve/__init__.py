"""Everyday sentences, understood whole or not at all, with no model."""
