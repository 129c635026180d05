about: With one blind out of reach, Dobby will not say yes for both.
world:
  cover.left_blind: {is_closed: true, current_cover_position: 0}
  cover.right_blind: {available: false}
steps:
  - say: are all the blinds closed?
    thread: The left blind is closed. The right blind is NOT KNOWN.
