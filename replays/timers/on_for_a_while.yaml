about: A fan that is on for a quarter of an hour goes off, though Dobby restarts meanwhile.
steps:
  - say: fan on for 15 minutes
    calls: fan.turn_on fan.ceiling
    thread: ["Turning on the ceiling fan. I'll turn off the ceiling fan in 15 minutes, today at 18:15.", "Confirmed: *"]
  - restart_after: 5m
    thread: I was away *
  - wait: 9m
  - wait: 1m
    calls: fan.turn_off fan.ceiling
    thread: ["“ceiling fan timer”: Turning off the ceiling fan.", "Confirmed: *"]
  - wait: 1d
