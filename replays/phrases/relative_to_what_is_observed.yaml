about: Somebody has turned the dial by hand, and a change starts from where they left it.
steps:
  - world: {climate.downstairs: {native_target_temperature: 74}}
  - say: turn the heat down four degrees
    calls: climate.set_temperature climate.downstairs temperature=70
    thread:
      - Setting the downstairs thermostat to 70°.
      - "Confirmed: the downstairs thermostat is set to 70°."
  - say: make the floor lamp 10% dimmer
    calls: light.turn_on light.floor_lamp brightness_pct=30
    thread:
      - Setting the floor lamp to 30%.
      - "Confirmed: the floor lamp is on, at 30%."
