about: The fan drops off the network as its time ends, and is turned off once it is back.
steps:
  - say: fan on for 15 minutes
    calls: fan.turn_on fan.ceiling
    thread: ["*", "Confirmed: *"]
  - world: {fan.ceiling: {available: false}}
  - wait: 15m
  - wait: 2h
    thread: "“ceiling fan timer” is held up: the ceiling fan is out of reach. I'll keep trying until tomorrow at 18:15."
  - world: {fan.ceiling: {available: true}}
    calls: fan.turn_off fan.ceiling
    thread: ["“ceiling fan timer”, 2 hours late: Turning off the ceiling fan.", "Confirmed: *"]
