about: The model's idea of a sauna is outside the household's range.
model: {preset: act}
steps:
  - say: make this place a sauna
    model:
      call: {thermostat_set_temperature: {device: downstairs, temperature: 88}}
    thread: >-
      88° is outside the household's range for the downstairs thermostat. Choose from 60° to 78°.
