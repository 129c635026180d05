about: The same question gets another answer once the movement is further back than it reaches.
house: whole
steps:
  - until: "19:00"
  - world: {binary_sensor.hall_motion: {is_on: true}}
  - wait: 2m
  - world: {binary_sensor.hall_motion: {is_on: false}}
  - until: "19:10"
  - say: was there any movement in the hall in the past 20 minutes?
    thread: "* once, * 2 minutes in all. That is from Tue 18 Mar, 18:50 to 19:10."
  - until: "19:40"
  - say: was there any movement in the hall in the past 20 minutes?
    thread: I did not see *. That is from Tue 18 Mar, 19:20 to 19:40.
