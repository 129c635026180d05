about: A cold night, asked about at breakfast. The mean is over time, and each figure has its unit.
world:
  sensor.outside: {native_value: 40}
steps:
  - until: "02:00"
  - world: {sensor.outside: {native_value: 29}}
  - until: "07:30"
  - world: {sensor.outside: {native_value: 45}}
  - say: how cold did it get outside last night?
    thread: >-
      The outside temperature was lowest at 29°F.
      That is from Tue 18 Mar, 20:00 to Wed 19 Mar, 07:00.
  - say: what was the highest outside temperature last night?
    thread: >-
      The outside temperature was highest at 40°F.
      That is from Tue 18 Mar, 20:00 to Wed 19 Mar, 07:00.
  - say: what was the average outside temperature last night?
    thread: >-
      The outside temperature averaged 35°F, between 29°F and 40°F.
      That is from Tue 18 Mar, 20:00 to Wed 19 Mar, 07:00.
