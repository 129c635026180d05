about: A misspelt name gets a question, and a yes is enough.
steps:
  - say: turn on the kitchn light
    thread: Did you mean “turn on the kitchen light”?
  - say: yes please
    calls: light.turn_on light.kitchen
    thread:
      - Turning on the kitchen light. Next time I'll know what you mean.
      - "Confirmed: the kitchen light is on."
