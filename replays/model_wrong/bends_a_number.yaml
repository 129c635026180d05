about: >-
  A server that enforces a schema would turn 150 into the highest number allowed, so the model is
  not told the range, and a number that nobody said is questioned.
model: {preset: act}
steps:
  - say: whack the heat to a toasty 150
    model:
      call: {thermostat_set_temperature: {device: downstairs, temperature: 78}}
    thread: >-
      That is not quite what you said. Shall I set the downstairs thermostat to 78°?
      Nothing was changed.
