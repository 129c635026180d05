about: A yes that comes too late is told why it did nothing.
steps:
  - say: turn on the kitchn light
    thread: Did you mean “turn on the kitchen light”?
  - wait: 3m
  - say: "yes"
    thread: "*question*I did nothing.*"
