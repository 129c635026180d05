"""What the standing items (schedules, timers and watches) share: names, rights and history."""
