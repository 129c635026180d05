about: A setpoint for an hour goes back to how it was before either of two timed commands.
steps:
  - say: set downstairs to 72 for an hour
    calls: climate.set_temperature climate.downstairs temperature=72
    thread: ["*I'll set the downstairs thermostat to 68°F in 1 hour, today at 19:00.", "Confirmed: *"]
  - say: set downstairs to 74 for two hours
    calls: climate.set_temperature climate.downstairs temperature=74
    thread: ["*I'll set the downstairs thermostat to 68°F in 2 hours, today at 20:00.", "Confirmed: *"]
  - world: {climate.downstairs: {native_current_temperature: 71}}
  - wait: 1h
  - wait: 1h
    calls: climate.set_temperature climate.downstairs temperature=68
    thread: ["“downstairs thermostat timer”: *", "Confirmed: *"]
