about: A sensor that dropped out for half an hour cannot vouch for that half hour.
starts: 2025-03-18 12:00
steps:
  - until: "19:00"
  - world: {binary_sensor.patio_door: {available: false}}
  - until: "19:30"
  - world: {binary_sensor.patio_door: {available: true}}
  - until: "20:00"
  - say: did the patio door open this evening?
    thread: >-
      I did not see the patio door open.
      That is from Tue 18 Mar, 18:00 to 20:00.
      Of that time, 30 minutes went unobserved, from Tue 18 Mar, 19:00 to 19:30.
