"""Running as an add-on of Home Assistant OS, under its Supervisor."""
