about: Nothing was sent for a refused request, and "never mind" does not say that it was.
steps:
  - say: set downstairs to 90
    thread: 90° is outside the household's range *
  - say: never mind
    thread: All right. I did nothing.
