about: Dobby names whoever asked and how, and does not guess at a hand on the wall switch.
steps:
  - until: "18:20"
  - who: robin
    tap: kitchen_light turn_on
    calls: light.turn_on light.kitchen
    thread: [Turning on the kitchen light., "Confirmed: the kitchen light is on."]
  - until: "18:45"
  - world: {light.kitchen: {is_on: false}}
  - say: who turned on the kitchen light?
    thread: >-
      The kitchen light last came on today at 18:20: Robin asked for it by its card.
      Now it reads off.
  - say: who turned off the kitchen light?
    thread: "The kitchen light last went off today at 18:45: it was done outside Dobby."
