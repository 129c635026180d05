about: The model runs out of tokens. Its 7 might have been going to be 75, so none of it is used.
model: {preset: act}
steps:
  - say: a softer glow would be nice
    model:
      call: {light_set_brightness: {device: floor_lamp, brightness: 7}}
      cut_off: true
    thread: The model was cut off before it had finished. Nothing was changed.
  - say: a softer glow would be nice
    model:
      prose: Certainly! I will now call light_set_bri
      cut_off: true
    thread: The model was cut off before it had finished. Nothing was changed.
