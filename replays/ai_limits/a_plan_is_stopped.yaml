about: A running plan is stopped, and a later "never mind" leaves a plan that is waiting alone.
changes: {encoder: {enabled: false}}
model: {preset: propose}
steps:
  - {say: make it gloomy, model: {call: {light_turn_off: {device: floor_lamp}}}, thread: "I propose: *"}
  - say: welcome me back
    model: {call: [light_turn_on: {device: porch_light}, light_turn_on: {device: kitchen_light}]}
    thread: "I propose: *"
  - {press: proceed, calls: light.turn_on light.porch, thread: ["Proceed: *", Turning on *]}
  - {say: stop the plan, who: maya, thread: No plan of yours is running.}
  - {say: stop the plan, thread: No further step of it will run.}
  - {say: never mind, thread: All right. I did nothing.}
  - world: {light.porch: {is_on: true}}
    thread: ["Confirmed: *", "The plan stopped at step 2 of 2 (turn on the kitchen light): Alex stopped it. Ran: *"]
  - {say: make it dim, model: {call: {light_turn_off: {device: kitchen_light}}}, thread: "I propose: *"}
  - {say: "no", thread: "Declined: Turn off the kitchen light."}
