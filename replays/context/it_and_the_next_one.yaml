about: A follow-up borrows the device, or the action, from the sentence before.
steps:
  - say: turn on the kitchen light
    calls: light.turn_on light.kitchen
    thread: [Turning on the kitchen light., "Confirmed: the kitchen light is on."]
  - say: and the bedroom
    calls: light.turn_on light.bedroom
    thread: [Turning on the bedroom light., "Confirmed: the bedroom light is on."]
  - say: turn it off
    calls: light.turn_off light.bedroom
    thread: [Turning off the bedroom light., "Confirmed: the bedroom light is off."]
