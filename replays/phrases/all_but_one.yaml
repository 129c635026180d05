about: The exception is the one light that stays.
changes:
  devices: {porch_light: null}
world:
  light.kitchen: {is_on: true}
  light.bedroom: {is_on: true}
steps:
  - say: every light off other than the floor lamp
    calls:
      - light.turn_off light.reading_lamp
      - light.turn_off light.kitchen
      - light.turn_off light.bedroom
    thread:
      - Turning off the reading lamp, the kitchen light and the bedroom light.
      - "Confirmed: the reading lamp, the kitchen light and the bedroom light."
