about: At 21:30 in this house it is already tomorrow in UTC. The answer is in the house's time.
steps:
  - until: "21:30"
  - world: {binary_sensor.patio_door: {is_on: true}}
  - until: "23:00"
  - say: when did the patio door open?
    thread: The patio door last opened today at 21:30.
  - until: "07:00"
  - say: when did the patio door open?
    thread: The patio door last opened yesterday at 21:30.
