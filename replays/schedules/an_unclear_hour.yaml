about: Which lamp, and which seven o'clock, are each asked about, and nothing is kept until both are known.
steps:
  - say: turn on the lamp tomorrow at 7
    thread: "Which one: the reading lamp or the floor lamp?"
  - say: the reading one
    thread: Is that 7 am or 7 pm?
  - say: list schedules
    thread: There are no schedules.
  - say: turn on the reading lamp tomorrow
    thread: At what time?
  - say: "7"
    thread: Is that 7 am or 7 pm?
  - say: in the evening
    thread: "Scheduled “reading lamp schedule”: tomorrow at 19:00, turn on the reading lamp."
  - say: never mind
    thread: Removed “reading lamp schedule”.
  - wait: 25h
