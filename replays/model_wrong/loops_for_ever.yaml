about: The model looks the same thing up again and again. It gets four steps.
model: {preset: act}
steps:
  - say: make it cosy
    model:
      - call: {device_find: {words: cosy}}
      - call: {device_find: {words: cosy}}
      - call: {device_find: {words: cosy}}
      - call: {device_find: {words: cosy}}
    thread: The model could not settle on anything in 4 steps. Nothing was changed.
