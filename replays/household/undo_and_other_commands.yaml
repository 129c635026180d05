about: Undo reaches back past a repeat that changed nothing, and yields to a newer open command.
steps:
  - say: turn on the kitchen light
    calls: light.turn_on light.kitchen
    thread: [Turning on the kitchen light., "Confirmed: *"]
  - say: turn on the kitchen light
    calls: light.turn_on light.kitchen
    thread: [Turning on the kitchen light., "Confirmed: *"]
  - say: undo
    calls: light.turn_off light.kitchen
    thread: [Undoing that. Turning off the kitchen light., "Confirmed: *"]
  - say: set the floor lamp to 80%
    calls: light.turn_on light.floor_lamp brightness_pct=80
    thread: [Setting the floor lamp to 80%., "Confirmed: *"]
  - world: {light.floor_lamp: {fault: silent}}
  - say: set the floor lamp to 10%
    who: robin
    calls: light.turn_on light.floor_lamp brightness_pct=10
    thread: Setting the floor lamp to 10%.
  - say: undo
    thread: A newer request has been made of the floor lamp since, so I left that alone.
