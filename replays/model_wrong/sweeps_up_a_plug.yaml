about: The model takes "everything" to cover a plug that no owner has marked for it.
model: {preset: act}
steps:
  - say: we're going to the seaside, mothball everything
    model:
      call:
        - light_turn_off: {device: floor_lamp}
        - switch_turn_off: {device: fountain}
    calls: light.turn_off light.floor_lamp
    thread:
      - >-
        Turning off the floor lamp. I left the fountain alone:
        “all” reaches only what an owner has marked for it.
      - "Confirmed: the floor lamp is off."
