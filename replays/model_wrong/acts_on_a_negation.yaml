about: The model misses the word "don't".
model: {preset: act}
steps:
  - say: whatever you do, don't start the vacuum
    model:
      call: {vacuum_start: {device: vacuum}}
    thread: I'm not sure that you want this now. Shall I start the vacuum? Nothing was changed.
