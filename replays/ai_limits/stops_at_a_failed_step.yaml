about: A plan stops at its first failed step, and says what ran and what did not.
model: {preset: propose}
steps:
  - say: wake the house up
    model:
      call:
        - light_turn_on: {device: kitchen_light}
        - switch_turn_on: {device: coffee_maker}
        - light_turn_on: {device: reading_lamp}
    thread: "I propose: *"
  - press: proceed
    calls: [light.turn_on light.kitchen, switch.turn_on switch.coffee_maker]
    thread:
      - "Proceed: 3 steps."
      - Turning on the kitchen light.
      - "Confirmed: *"
      - Turning on the coffee maker.
      - "HELD: *"
      - "The plan stopped at step 2 of 3 (turn on the coffee maker): it ended HELD. Ran: turn on the
        kitchen light. Not run: turn on the reading lamp."
