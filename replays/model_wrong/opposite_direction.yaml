about: Asked for less heat, the model adds three degrees.
changes: {encoder: {enabled: false}}
model: {preset: act}
steps:
  - say: this is a furnace, ease the heat down 3 degrees for pity's sake
    model:
      call: {thermostat_set_temperature: {device: downstairs, change: 3}}
    thread: That is not quite what you said. Shall I *? Nothing was changed.
