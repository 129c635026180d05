about: The model gets an id wrong, is told so, and the command is sent once.
model: {preset: act}
steps:
  - say: I can't see what I'm chopping
    model:
      - call: {light_turn_on: {device: kitchen}}
      - call: {light_turn_on: {device: kitchen_light}}
    calls: light.turn_on light.kitchen
    thread:
      - Turning on the kitchen light.
      - "Confirmed: the kitchen light is on."
