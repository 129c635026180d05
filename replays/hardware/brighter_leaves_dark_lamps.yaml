about: Making a room brighter does not light the lamps that are off.
steps:
  - say: make the living room lights 10% brighter
    calls: light.turn_on light.floor_lamp brightness_pct=50
    thread:
      - Setting the floor lamp to 50%. The reading lamp is off, so I left it off.
      - "Not sent: the reading lamp. Confirmed: the floor lamp."
