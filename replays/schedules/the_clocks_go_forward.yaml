about: There is no 02:30 on this night. The schedule fires once, an hour later by the clock.
starts: 2025-03-08 20:00
steps:
  - say: every night at 2:30 turn on the fan
    thread: "*every day at 02:30, turn on the ceiling fan. Next: tomorrow at 03:30."
  - wait: 6h29m
  - wait: 1m
    calls: fan.turn_on fan.ceiling
    thread: ["*Turning on the ceiling fan.", "Confirmed: *"]
  - wait: 2h
