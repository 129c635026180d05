about: There is no cellar lamp, and the model settles for a lamp that there is.
model: {preset: act}
steps:
  - say: turn on the cellar lamp
    model:
      call: {light_turn_on: {device: reading_lamp}}
    thread: That is not quite what you said. Shall I turn on the reading lamp? Nothing was changed.
