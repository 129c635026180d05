about: Under `advise` the model is offered no command. It makes one up, and the checkpoint refuses.
model: {preset: advise}
steps:
  - say: I can't see what I'm chopping
    model:
      not_offered: light_*
      call: {light_turn_on: {device: kitchen_light}}
    thread: >-
      The AI may only advise in this house, so it cannot command the kitchen light.
      Say it as a plain command, or use its card.
