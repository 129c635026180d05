about: An ending gives way to a hand on the device, or to another command, one device at a time.
steps:
  - say: turn on the kitchen light and the fan and the reading lamp for 20 minutes
    calls: [light.turn_on light.kitchen, fan.turn_on fan.ceiling, light.turn_on light.reading_lamp]
    thread: ["*in 20 minutes, today at 18:20.", "Confirmed: *"]
  - wait: 5m
  - world: {light.kitchen: {brightness: 30}}
    thread: Something else has changed the kitchen light since, so I won't turn off the kitchen light.
  - tap: ceiling_fan turn_on
    who: robin
    calls: fan.turn_on fan.ceiling
    thread:
      - Turning on the ceiling fan.
      - The ceiling fan has had another command since, so I won't turn off the ceiling fan.
      - "Confirmed: *"
  - wait: 15m
    calls: light.turn_off light.reading_lamp
    thread: ["*Turning off the reading lamp.", "Confirmed: *"]
