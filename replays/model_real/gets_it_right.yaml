about: >-
  SmolLM2-1.7B-Instruct's own answer to "light up the reading lamp", which is reworded here to get
  past the phrases. It calls the right tool, and code writes the reply.
house: whole
model: {preset: act}
steps:
  - say: coax the reading lamp into life
    model:
      call: {light_turn_on: {device: reading_lamp}}
    calls: light.turn_on light.reading_lamp
    thread: [Turning on the reading lamp., "Confirmed: *"]
