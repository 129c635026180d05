about: Nothing was sent for a refused request, and "never mind" says so only when something was.
steps:
  - say: set downstairs to 90
    thread: 90° is outside the household's range *
  - say: never mind
    thread: All right. I did nothing.
  - say: turn on the porch light
    calls: light.turn_on light.porch
    thread: Turning on the porch light.
  - say: is it on?
    thread: The porch light last reported being off, but has not answered a request since.
  - say: never mind
    thread: All right, but that has been sent. *
