about: Each failure is one plain line, is not retried, and leaves everyday sentences working.
model: {preset: act}
steps:
  - say: make it cosy
    model: {fails: 503}
    thread: The model server answered HTTP 503. Nothing was changed.
  - say: make it cosy
    model: {fails: hangs up}
    thread: The model server is unreachable. Nothing was changed.
  - say: reading lamp on
    calls: light.turn_on light.reading_lamp
    thread:
      - Turning on the reading lamp.
      - "Confirmed: the reading lamp is on."
