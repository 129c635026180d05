"""One handler for each kind of intent. Each calls a service and writes the reply."""
