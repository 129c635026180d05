about: Under propose nothing moves until Proceed, which survives a restart and runs the steps once.
model: {preset: propose}
steps:
  - say: get the place ready for reading
    model:
      call:
        - light_set_brightness: {device: reading_lamp, brightness: 80}
        - light_turn_off: {device: floor_lamp}
    thread: "I propose: Set the reading lamp to 80%; then turn off the floor lamp. Nothing is changed until somebody presses Proceed."
  - say: "yes"
    thread: Words cannot run a plan. Press Proceed on it. Nothing was changed.
  - {press: proceed, who: "alex's agent", refused: "An agent cannot answer a proposal.*"}
  - {press: proceed, who: sam, refused: "That proposal is somebody else's*"}
  - restart_after: 1s
  - press: proceed
    calls: [light.turn_on light.reading_lamp brightness*, light.turn_off light.floor_lamp]
    thread:
      - "Proceed: 2 steps."
      - Setting the reading lamp to 80%.
      - "Confirmed: *"
      - Turning off the floor lamp.
      - "Confirmed: *"
      - All 2 steps of the plan ran.
  - {press: proceed, who: robin, refused: That has been agreed to already.}
