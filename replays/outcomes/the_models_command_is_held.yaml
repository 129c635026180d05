about: A model's command ends in sight like any other, and its failure starts no second turn.
model: {preset: act}
steps:
  - say: I need caffeine
    model:
      call: {switch_turn_on: {device: coffee_maker}}
    calls: switch.turn_on switch.coffee_maker
    thread:
      - Turning on the coffee maker.
      - "HELD: Home Assistant would not change the coffee maker. *"
