about: Reports, taps, plain sentences and the passing of time never cost a model turn.
model: {preset: act}
steps:
  - world: {binary_sensor.patio_door: {is_on: true}}
  - wait: 3h
  - tap: downstairs set_temperature
    with: {temperature: 65}
    calls: climate.set_temperature climate.downstairs temperature=65
    thread:
      - Setting the downstairs thermostat to 65°.
      - "Confirmed: the downstairs thermostat is set to 65°."
  - say: is the patio door open?
    thread: Yes. The patio door is open.
