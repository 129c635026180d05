about: A failure is a plain reply, with its cause for owners. It is not retried, and everyday sentences work.
model: {preset: act}
steps:
  - say: make it cosy
    model: {fails: 503}
    thread:
      - "Only owners see this. * It said: “What the server has to say for itself”"
      - The model server answered HTTP 503. Nothing was changed.
  - say: make it cosy
    model: {fails: hangs up}
    thread:
      - Only owners see this. * Dobby tried http://127.0.0.1:*
      - The model server is unreachable. Nothing was changed.
  - say: reading lamp on
    calls: light.turn_on light.reading_lamp
    thread:
      - Turning on the reading lamp.
      - "Confirmed: the reading lamp is on."
