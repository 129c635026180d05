about: A running timer is extended, and nothing is sent until it ends.
steps:
  - say: fan on for 20 minutes
    calls: fan.turn_on fan.ceiling
    thread: ["*today at 18:20.", "Confirmed: *"]
  - say: ten more minutes
    thread: "Changed “ceiling fan timer”: today at 18:30, turn off the ceiling fan."
  - say: keep the fan on for another 5 minutes
    thread: "Changed “ceiling fan timer”: today at 18:35, turn off the ceiling fan."
  - say: extend the fan by 10 minutes
    thread: "Changed “ceiling fan timer”: today at 18:45, turn off the ceiling fan."
  - say: extend the fan timer until 7 pm
    thread: "Changed “ceiling fan timer”: today at 19:00, turn off the ceiling fan."
  - until: "18:59"
  - wait: 2m
    calls: fan.turn_off fan.ceiling
    thread: ["*Turning off the ceiling fan.", "Confirmed: *"]
  - wait: 2h
