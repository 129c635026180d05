about: A setpoint that lasts until six ends at six, on the night the clocks go forward too.
starts: 2025-03-08 20:00
steps:
  - say: every day at 10 pm set downstairs to 64 until 6 am
    thread: "*every day at 22:00, set the downstairs thermostat to 64°F until 06:00. *"
  - until: "22:00"
    calls: climate.set_temperature climate.downstairs temperature=64
    thread: ["*to 68°F in 7 hours, tomorrow at 06:00.", "Confirmed: *"]
  - wait: 7h
    calls: climate.set_temperature climate.downstairs temperature=68
    thread: ["*", "Confirmed: *"]
  - wait: 16h
    calls: climate.set_temperature climate.downstairs temperature=64
    thread: ["*to 68°F in 8 hours, tomorrow at 06:00.", "Confirmed: *"]
