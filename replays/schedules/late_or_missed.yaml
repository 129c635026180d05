about: After an outage, what is within its grace fires late, and the rest is said to be missed.
steps:
  - say: turn on the fan at 6:10 pm
    thread: Scheduled *
  - say: turn on the kitchen light at 6:50 pm
    thread: Scheduled *
  - restart_after: 1h
    calls: light.turn_on light.kitchen
    thread:
      - I was away for 1 hour, since today at 18:00. I missed 1 scheduled firing. 1 schedule can still run, late.
      - "Missed “ceiling fan timer” today at 18:10: I was away. I didn't turn on the ceiling fan."
      - "“kitchen light timer”, 10 minutes late: Turning on the kitchen light."
      - "Confirmed: *"
  - restart_after: 1s
