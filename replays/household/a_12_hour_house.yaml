about: With no clock in its file, a house in the US reads every time of day with AM or PM.
changes: {clock: null}
steps:
  - say: every day at 7 pm turn on the fan until 23:00
    thread: "Scheduled “ceiling fan schedule”: every day at 7:00 PM, turn on the ceiling fan until 11:00 PM. Next: today at 7:00 PM."
  - until: "19:00"
    calls: fan.turn_on fan.ceiling
    thread: ["*Turning on the ceiling fan.", "Confirmed: *"]
  - say: when did the fan come on?
    thread: "The ceiling fan last came on today at 7:00 PM: Alex asked for it by schedule."
  - say: alert me if the patio door is open between 10 pm and 6 am
    thread: "I propose * between 10:00 PM and 6:00 AM*"
  - say: "yes"
    thread: Started *
  - until: "23:00"
    calls: fan.turn_off fan.ceiling
    thread: ["*Turning off the ceiling fan.", "Confirmed: *"]
  - world: {binary_sensor.patio_door: {is_on: true}} # In quiet hours, so the phone waits.
    thread: "*The patio door is open."
  - until: "07:00"
    calls: notify.mobile_app_pretend_phone The patio door is open. *
