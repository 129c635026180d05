about: There are two 01:30s on this night. The schedule fires at the first, and a restart changes nothing.
starts: 2025-11-01 20:00
steps:
  - say: every day at 1:30 am turn on the fan
    thread: "*Next: tomorrow at 01:30."
  - wait: 5h30m
    calls: fan.turn_on fan.ceiling
    thread: ["*Turning on the ceiling fan.", "Confirmed: *"]
  - restart_after: 1h
    thread: I was away for 1 hour, *
  - wait: 1h
