"""Kitchen timers and alarms: they count down, ring, and change no device."""
