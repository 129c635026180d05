about: A speed for five minutes leaves the ending of a fan that is on for an hour to run.
steps:
  - say: fan on for an hour
    calls: fan.turn_on fan.ceiling
    thread: ["*", "Confirmed: *"]
  - say: set the fan to 100% for 5 minutes
    calls: fan.set_percentage fan.ceiling percentage=100
    thread: ["*I'll set the ceiling fan to *% in 5 minutes*", "Confirmed: *"]
  - wait: 5m
    calls: fan.set_percentage fan.ceiling *
    thread: ["“ceiling fan timer 2”: *", "Confirmed: *"]
  - wait: 55m
    calls: fan.turn_off fan.ceiling
    thread: ["“ceiling fan timer”: *", "Confirmed: *"]
