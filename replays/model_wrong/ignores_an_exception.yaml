about: The model turns off the one lamp that was to be spared.
model: {preset: act}
steps:
  - say: plunge us into darkness apart from the floor lamp
    model:
      call: {light_turn_off: {device: floor_lamp}}
    thread: That is not quite what you said. Shall I turn off the floor lamp? Nothing was changed.
