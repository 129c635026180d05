about: Two commands take one round trip, and share a reply and an outcome.
model: {preset: act}
steps:
  - say: make it feel like a cinema
    model:
      call:
        - light_turn_off: {device: floor_lamp}
        - shade_close: {device: left_blind}
    calls:
      - light.turn_off light.floor_lamp
      - cover.close_cover cover.left_blind
    thread:
      - Turning off the floor lamp. Closing the left blind.
      - "Confirmed: the floor lamp and the left blind."
