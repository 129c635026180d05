about: Asked for off, the model chooses on.
changes: {encoder: {enabled: false}}
model: {preset: act}
steps:
  - say: my eyes hurt, I need the floor lamp off pronto
    model:
      call: {light_turn_on: {device: floor_lamp}}
    thread: That is not quite what you said. Shall I turn on the floor lamp? Nothing was changed.
