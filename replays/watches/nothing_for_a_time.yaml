about: An absence is counted from the last sign of life, and one sign of life clears it.
house: whole
steps:
  - say: tell me if there's no motion in the hall for 12 hours
    thread: "I propose *The house file names no phone for Alex*"
  - say: "yes"
    thread: Started *
  - wait: 11h
  - world: {binary_sensor.hall_motion: {is_on: true}}
  - world: {binary_sensor.hall_motion: {is_on: false}}
  - wait: 11h
  - wait: 61m
    thread: "*The hall motion has not been detecting motion for 12 hours.*"
  - world: {binary_sensor.hall_motion: {is_on: true}}
    thread: "*has cleared: *"
