about: A sensor that has gone quiet is neither a breach nor fine, and the watch says so once.
steps:
  - say: tell me if the patio door is open for 10 minutes
    thread: I propose *
  - say: "yes"
    thread: Started *
  - world: {binary_sensor.patio_door: {is_on: true}}
  - world: {binary_sensor.patio_door: {available: false}}
  - wait: 29m
  - wait: 2m
    thread: "“patio door watch” has not been able to see the patio door for 31 minutes: it is unreachable *That does not mean that all is well."
  - restart_after: 1s
  - wait: 1h
  - world: {binary_sensor.patio_door: {available: true, is_on: false}}
  - wait: 1h
