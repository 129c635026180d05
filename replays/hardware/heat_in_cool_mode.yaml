about: Asked to heat, a cooling thermostat that ignores a mode in the same call is switched first.
world:
  climate.downstairs: {hvac_mode: cool, native_target_temperature: 76, quirk: one_thing_a_call}
steps:
  - say: is the heating on?
    thread: No. The downstairs thermostat is in cool mode.
  - say: heat the hall to 70
    calls:
      - climate.set_hvac_mode climate.downstairs hvac_mode=heat
      - climate.set_temperature climate.downstairs temperature=70
    thread:
      - Setting the downstairs thermostat to 70°, in heat mode.
      - "Confirmed: the downstairs thermostat is set to 70°, in heat mode."
  - say: undo
    calls:
      - climate.set_hvac_mode climate.downstairs hvac_mode=cool
      - climate.set_temperature climate.downstairs temperature=76
    thread:
      - Undoing that. Setting the downstairs thermostat to 76°, in cool mode.
      - "Confirmed: the downstairs thermostat is set to 76°, in cool mode."
