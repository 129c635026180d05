about: There are two lamps and the model picks one. The speaker gets to choose instead.
model: {preset: act}
steps:
  - say: cheer this place up with the lamp
    model:
      call: {light_turn_on: {device: floor_lamp}}
    thread: "Which one: the reading lamp or the floor lamp? Nothing was changed."
  - say: the reading lamp
    calls: light.turn_on light.reading_lamp
    thread:
      - Turning on the reading lamp.
      - "Confirmed: the reading lamp is on."
