about: The house speaks Fahrenheit and a visitor's habit is Celsius. The model only passes it on.
model: {preset: act}
steps:
  - say: back in France we liked the heat around 21 celsius, do that
    model:
      call: {thermostat_set_temperature: {device: downstairs, temperature: 21, unit: C}}
    calls: climate.set_temperature climate.downstairs temperature=70
    thread:
      - Setting the downstairs thermostat to 70° (21°C).
      - "Confirmed: the downstairs thermostat is set to 70°."
