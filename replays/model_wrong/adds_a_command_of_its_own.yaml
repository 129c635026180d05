about: One light was named, and the model throws in the garage door.
model: {preset: act}
steps:
  - say: banish the gloom with the kitchen light
    model:
      call:
        - light_turn_on: {device: kitchen_light}
        - garage_door_close: {device: garage}
    thread: "* Shall I turn on the kitchen light and close the garage door? Nothing was changed."
