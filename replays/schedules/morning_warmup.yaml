about: A named schedule fires on its days, and a skip and a pause each end by themselves.
steps:
  - say: weekdays at 6:30 set downstairs to 70, call it morning warmup
    thread: "Scheduled “morning warmup”: on weekdays at 06:30, set the downstairs thermostat to 70°F. Next: tomorrow at 06:30."
  - until: "06:29"
  - wait: 1m
    calls: climate.set_temperature climate.downstairs temperature=70
    thread:
      - "“morning warmup”: Setting the downstairs thermostat to 70°."
      - "Confirmed: *"
  - say: skip tomorrow
    thread: "Skipping “morning warmup”. It skips Thu 20 Mar. Next: on Fri 21 Mar at 06:30."
  - wait: 1d
  - say: pause all schedules until Sunday
    thread: "Paused “morning warmup” until Sun 23 Mar at 00:00. Next: on Mon 24 Mar at 06:30."
  - wait: 3d
  - say: what schedules do I have?
    thread: "“morning warmup”: on weekdays at 06:30, *. Next: tomorrow at 06:30."
  - wait: 1d
    calls: climate.set_temperature climate.downstairs temperature=70
    thread: ["“morning warmup”: *", "Confirmed: *"]
