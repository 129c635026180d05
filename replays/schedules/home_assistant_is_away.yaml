about: A firing waits for Home Assistant through its grace, and is then given up in sight.
steps:
  - say: turn on the fan in 10 minutes
    thread: "Scheduled “ceiling fan timer”: today at 18:10, turn on the ceiling fan."
  - home_assistant: away
  - wait: 10m
  - wait: 20s
    thread: "“ceiling fan timer” is held up: Home Assistant is out of reach. I'll keep trying until today at 18:40."
  - wait: 30m
    thread: "Missed “ceiling fan timer” today at 18:10: Home Assistant was out of reach. I didn't turn on the ceiling fan."
