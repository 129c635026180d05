about: When X, do Y is declined, with a pointer and an offer. An unknown reading is named.
steps:
  - say: when the patio door opens turn on the kitchen light
    thread: "I don't act on what a device does: that is a job for an automation in Home Assistant *I propose a watch*"
  - say: "no"
    thread: "Declined: Tell Alex when the patio door is open."
  - world: {binary_sensor.patio_door: {is_on: true}}
  - say: tell me if the patio door is above 10 for an hour
    thread: The patio door has no reading that is a number, so I proposed nothing. *
  - say: what are you watching?
    thread: There are no watches.
