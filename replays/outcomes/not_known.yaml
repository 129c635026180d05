about: The porch light never answers. The thread says so once, and the call is never repeated.
steps:
  - say: porch light on
    calls: light.turn_on light.porch
    thread: Turning on the porch light.
  - wait: 61s
    thread: >-
      NOT KNOWN: the porch light did not report the change within 1 minute.
      It last reported being off.
  - wait: 1h
