about: Alex's slow turn keeps nobody waiting, and its stale command does not undo Robin's.
model: {preset: act}
steps:
  - say: a softer glow would be nice
    model:
      call: {light_set_brightness: {device: floor_lamp, brightness: 20}}
    meanwhile:
      - who: robin
        say: floor lamp off
        calls: light.turn_off light.floor_lamp
        thread:
          - Turning off the floor lamp.
          - "Confirmed: the floor lamp is off."
    thread: A newer request for the floor lamp came meanwhile. Ask again if need be.
