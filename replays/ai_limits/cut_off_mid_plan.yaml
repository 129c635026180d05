about: Dobby stops while a step waits for its device. The rest of the plan never runs.
model: {preset: propose}
steps:
  - say: welcome me back
    model: {call: [light_turn_on: {device: porch_light}, light_turn_on: {device: kitchen_light}]}
    thread: "I propose: *"
  - press: proceed
    calls: light.turn_on light.porch
    thread: ["Proceed: 2 steps.", Turning on the porch light.]
  - restart_after: 1s
    thread: "The plan stopped at step 1 of 2 * Not run: turn on the kitchen light."
  - {world: {light.porch: {is_on: true}}, thread: "Confirmed: *"}
  - {press: proceed, refused: That has been agreed to already.}
