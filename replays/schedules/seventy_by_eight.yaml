about: With no history, the stated default sets the start. The thermostat's own schedule is not fought.
world: {climate.downstairs: {native_current_temperature: 66, native_target_temperature: 64}}
steps:
  - say: 70 by eight tomorrow morning
    thread: "Scheduled *: tomorrow by 08:00, set the downstairs thermostat to 70°F. From 66°, I'll start tomorrow at 06:00, going by a default of 2° an hour, until I have seen enough of its warming."
  - until: "05:00"
  - world: {climate.downstairs: {native_current_temperature: 65}}
  - until: "05:29"
  - wait: 1m
    calls: climate.set_temperature climate.downstairs temperature=70
    thread: ["*, to be there by 08:00: Setting the downstairs thermostat to 70°.", "Confirmed: *"]
  - until: "07:00"
  - world: {climate.downstairs: {native_current_temperature: 68, native_target_temperature: 62}}
    thread: Something outside Dobby, perhaps its own schedule, has changed the downstairs thermostat *It is set to 62°. I am leaving it so.
  - world: {climate.downstairs: {native_target_temperature: 61}}
  - until: "08:00"
    thread: "The downstairs thermostat did not reach 70° by 08:00: it read 68°."
