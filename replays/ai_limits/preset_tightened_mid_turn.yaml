about: The preset is tightened while the model thinks. Its command becomes a proposal.
model: {preset: act}
steps:
  - say: make it gloomy
    model: {call: {light_turn_off: {device: floor_lamp}}}
    meanwhile: [house_file: {model: {preset: propose}}]
    thread: "I propose: *"
