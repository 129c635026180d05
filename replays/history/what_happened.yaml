about: Somebody comes home and asks what they missed.
steps:
  - until: "19:05"
  - world: {binary_sensor.patio_door: {is_on: true}}
  - until: "19:20"
  - who: maya
    say: bedroom light on
    calls: light.turn_on light.bedroom
    thread: [Turning on the bedroom light., "Confirmed: the bedroom light is on."]
  - until: "20:00"
  - say: what happened in the last hour?
    thread: |-
      From Tue 18 Mar, 19:00 to 20:00:
      19:05 The patio door: open
      19:20 The bedroom light: on (Maya)
