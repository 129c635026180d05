"""The routes and pages for schedules, watches and breaches."""
