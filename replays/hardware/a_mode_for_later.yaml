about: A schedule to turn a unit on keeps the mode that it was made in, and asks nothing when it fires.
steps:
  - say: turn on the downstairs thermostat at 7 pm
    thread: "*set the downstairs thermostat to heat*"
  - world: {climate.downstairs: {hvac_mode: "off"}}
  - until: "19:00"
    calls: climate.set_hvac_mode climate.downstairs hvac_mode=heat
    thread:
      - "*Setting the downstairs thermostat to heat."
      - "Confirmed: the downstairs thermostat is in heat mode."
