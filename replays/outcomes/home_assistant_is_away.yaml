about: A command made while Home Assistant is away is refused, and does not run when it is back.
steps:
  - home_assistant: away
  - say: kitchen light on
    thread: >-
      I can't reach the kitchen light: Home Assistant is unreachable.
      Nothing was sent; ask again once it is back.
  - home_assistant: back
  - say: is the kitchen light on?
    thread: No. The kitchen light is off.
