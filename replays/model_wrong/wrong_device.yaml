about: The model picks the floor lamp when the kitchen light was named. Dobby asks first.
model: {preset: act}
steps:
  - say: banish the gloom with the kitchen light
    model:
      call: {light_turn_on: {device: floor_lamp}}
    thread: That is not quite what you said. Shall I turn on the floor lamp? Nothing was changed.
  - say: "no"
    thread: All right. I did nothing.
