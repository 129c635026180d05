"""From what somebody said to an intent. Nothing in here can act."""
