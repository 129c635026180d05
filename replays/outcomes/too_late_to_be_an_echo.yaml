about: The porch light comes on an hour after it was asked to. Nobody is given the credit.
steps:
  - say: porch light on
    calls: light.turn_on light.porch
    thread: Turning on the porch light.
  - wait: 1h
    thread: "NOT KNOWN: the porch light did not report the change within 1 minute. *"
  - world: {light.porch: {is_on: true}}
  - say: who turned on the porch light?
    thread: "The porch light last came on today at 19:00: it was done outside Dobby."
