about: Two rooms each have a main light. The speaker's room decides, and without one Dobby asks.
house: whole
steps:
  - say: main light on
    room: study
    calls: light.turn_on light.study
    thread:
      - Turning on the Main light.
      - "Confirmed: the Main light is on."
  - wait: 5m
  - say: main light on
    thread: "Which one: the Main light in the bedroom or the Main light in the study?"
