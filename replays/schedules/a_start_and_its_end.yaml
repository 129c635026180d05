about: One schedule holds a start and an end. Each change reaches both, and the end runs whatever comes between.
starts: 2025-03-18 12:00
steps:
  - say: every day at 7 pm turn on the fan
    thread: "Scheduled “ceiling fan schedule”: every day at 19:00, turn on the ceiling fan. Next: today at 19:00."
  - say: every day at 7 pm turn on the fan until 11 pm
    thread: "Changed “ceiling fan schedule”: every day at 19:00, turn on the ceiling fan until 23:00. Next: today at 19:00."
  - say: skip today
    thread: "Skipping “ceiling fan schedule”. It skips Tue 18 Mar. Next: tomorrow at 19:00."
  - until: "23:05"
  - say: make the fan schedule end at 10 pm
    thread: "Changed *: every day at 19:00, turn on the ceiling fan until 22:00. Next: tomorrow at 19:00."
  - say: push the fan schedule back half an hour
    thread: "Changed *: every day at 19:30, turn on the ceiling fan until 22:30. Next: tomorrow at 19:30."
  - until: "19:30"
    calls: fan.turn_on fan.ceiling
    thread: ["*Turning on the ceiling fan.", "Confirmed: *"]
  - say: skip the next fan schedule
    thread: "Skipping *. It skips Thu 20 Mar. It ends today at 22:30. Next: on Fri 21 Mar at 19:30."
  - restart_after: 5h
    calls: fan.turn_off fan.ceiling
    thread: ["*away*", "“ceiling fan schedule”, 2 hours late: Turning off the ceiling fan.", "Confirmed: *"]
  - say: move the fan schedule to saturdays
    thread: "Changed *: on Saturdays at 19:30, turn on the ceiling fan until 22:30. *"
  - wait: 2d
  - until: "19:00"
  - restart_after: 2h
    thread: ["*away*", "Missed “ceiling fan schedule” today at 19:30: I was away. I didn't turn on the ceiling fan."]
  - until: "22:30"
    calls: fan.turn_off fan.ceiling
    thread: ["*Turning off the ceiling fan.", "Confirmed: *"]
