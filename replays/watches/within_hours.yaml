about: A watch that is kept to the night counts only the night's time.
changes: {quiet_hours: null}
steps:
  - world: {binary_sensor.patio_door: {is_on: true}}
  - say: tell me if the patio door is open for 10 minutes between 10pm and 6am
    thread: "I propose *open for 10 minutes between 22:00 and 06:00. *"
  - say: "yes"
    thread: Started *As things stand, it breaches today at 22:10.
  - until: "22:09"
  - wait: 1m
    calls: notify.mobile_app_pretend_phone *
    thread: "*It has been so since today at 18:00."
