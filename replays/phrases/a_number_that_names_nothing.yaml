about: There are two numbered blinds. A 3 is neither of them, and it is not how far to open one.
changes:
  devices:
    left_blind: {name: blind 1}
    right_blind: {name: blind 2}
steps:
  - say: close blind 3
    thread: "There is no “blind 3”. Which one: *blind 1 or *blind 2?"
  - say: blind 2
    calls: cover.close_cover cover.right_blind
    thread:
      - Closing *blind 2.
      - "Confirmed: *blind 2 is closed*"
