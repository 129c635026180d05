about: A question is offered no tool that writes, and calling one anyway gets the model nowhere.
model: {preset: act}
steps:
  - say: is the floor lamp the thing that's humming?
    model:
      - not_offered: [light_*, scene_run]
        call: {light_turn_off: {device: floor_lamp}}
      - sees: There is no such tool now.
        prose: I can't hear it, but it is on.
    thread: "The AI says: “I can't hear it, but it is on.” Nothing was changed."
