about: Dobby's question is put to Alex. Maya's yes does not answer it.
steps:
  - say: turn on the kitchn light
    thread: Did you mean “turn on the kitchen light”?
  - who: maya
    say: "yes"
    thread: "*I did nothing.*"
  - say: "yes"
    calls: light.turn_on light.kitchen
    thread: ["Turning on the kitchen light. Next time I'll know what you mean.", "Confirmed: the kitchen light is on."]
