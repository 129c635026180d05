about: After a restart, a yes has nothing to agree to.
steps:
  - say: turn on the kitchn light
    thread: Did you mean “turn on the kitchen light”?
  - restart_after: 2s
  - say: "yes"
    thread: "*I did nothing.*"
