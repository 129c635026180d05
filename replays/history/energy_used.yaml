about: Energy used is how far the meter went up, and not what it reads.
house: whole
steps:
  - until: "19:30"
  - world: {sensor.house_energy: {native_value: 9.9}}
  - until: "20:00"
  - say: how much energy did we use in the last hour?
    thread: The house energy went up by 2.5 kWh. That is from Tue 18 Mar, 19:00 to 20:00.
