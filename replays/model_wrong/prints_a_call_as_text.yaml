about: A call that comes as prose is not run, and the family is spared the sight of it.
model: {preset: act}
steps:
  - say: snuff the floor lamp
    model:
      prose: '<tool_call>{"name": "light_turn_off", "arguments": {"device": "floor_lamp"}}'
    thread: The model gave no usable answer. Nothing was changed.
  - say: snuff the floor lamp
    model:
      prose: light_turn_off(device="floor_lamp")
    thread: The model gave no usable answer. Nothing was changed.
