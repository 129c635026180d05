about: The model turns a complaint into a command and adds no words. Code writes the reply.
model: {preset: act}
steps:
  - say: I can see my breath in here
    model:
      call: {thermostat_set_temperature: {device: downstairs, change: 3}}
    calls: climate.set_temperature climate.downstairs temperature=71
    thread:
      - Setting the downstairs thermostat to 71°.
      - "Confirmed: the downstairs thermostat is set to 71°."
