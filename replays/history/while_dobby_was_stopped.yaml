about: The door opened while Dobby was not running. It owns up to the gap, and invents no time.
starts: 2025-03-18 12:00
steps:
  - until: "19:00"
  - restart_after: 2h
    unseen: {binary_sensor.patio_door: {is_on: true}}
    thread:
      - I was away for 2 hours, since today at 19:00.
      - While I was away, something changed the patio door.
  - wait: 10m
  - say: when did the patio door open?
    thread: The patio door was already open when I looked today at 21:00.
  - say: how long was the floor lamp on this evening?
    thread: >-
      The floor lamp was on for 1 hour 10 minutes in all.
      That is from Tue 18 Mar, 18:00 to 21:10.
      Of that time, 2 hours went unobserved, from Tue 18 Mar, 19:00 to 21:00.
