"""One device's page: its card, its charts, and what holds for it."""
