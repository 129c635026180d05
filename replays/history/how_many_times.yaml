about: Two trips to the garden are counted, and the answer says which span it used.
steps:
  - wait: 10m
  - world: {binary_sensor.patio_door: {is_on: true}}
  - wait: 4m
  - world: {binary_sensor.patio_door: {is_on: false}}
  - wait: 30m
  - world: {binary_sensor.patio_door: {is_on: true}}
  - wait: 6m
  - world: {binary_sensor.patio_door: {is_on: false}}
  - until: "20:00"
  - say: how many times did the patio door open this evening?
    thread: >-
      The patio door opened twice, and was open for 10 minutes in all.
      That is from Tue 18 Mar, 18:00 to 20:00.
