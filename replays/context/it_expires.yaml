about: Ten minutes later, "it" could be anything.
steps:
  - say: is the floor lamp on?
    thread: Yes. The floor lamp is on.
  - wait: 10m
  - say: turn it off
    thread: "*Which device do you mean?"
