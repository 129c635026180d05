about: Robin speaks in between, and Alex's "it" still means Alex's light.
steps:
  - say: turn on the kitchen light
    calls: light.turn_on light.kitchen
    thread: [Turning on the kitchen light., "Confirmed: the kitchen light is on."]
  - who: robin
    say: turn on the reading lamp
    calls: light.turn_on light.reading_lamp
    thread: [Turning on the reading lamp., "Confirmed: the reading lamp is on."]
  - say: turn it off
    calls: light.turn_off light.kitchen
    thread: [Turning off the kitchen light., "Confirmed: the kitchen light is off."]
