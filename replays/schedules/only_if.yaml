about: A condition is checked at each firing, and a firing that it stops takes its end with it.
steps:
  - say: turn on the kitchen light from 7pm to 11pm every day, but only if the patio door is open
    thread: "Scheduled “kitchen light schedule”: every day at 19:00, turn on the kitchen light until 23:00, only if the patio door is open. Next: today at 19:00."
  - until: "19:00"
    thread: “kitchen light schedule” was stopped by its condition. It runs only if the patio door is open, and that was not so.
  - world: {binary_sensor.patio_door: {is_on: true}}
  - until: "23:00"
  - until: "19:00"
    calls: light.turn_on light.kitchen
    thread: ["“kitchen light schedule”: Turning on the kitchen light.", Confirmed*]
  - world: {binary_sensor.patio_door: {is_on: false}}
  - until: "23:00"
    calls: light.turn_off light.kitchen
    thread: ["“kitchen light schedule”: Turning off the kitchen light.", Confirmed*]
  - world: {binary_sensor.patio_door: {available: false}}
  - until: "19:00"
    thread: “kitchen light schedule” was stopped by its condition. It runs only if the patio door is open, and I can't see the patio door*
