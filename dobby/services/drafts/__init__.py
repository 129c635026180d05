"""Schedules and watches in named parts, as a form, the API or a model gives them."""
