about: From 20:00 to 07:00 is ten hours on this one night.
starts: 2025-03-08 18:00
steps:
  - until: "08:00"
  - say: how long was the floor lamp on last night?
    thread: >-
      The floor lamp was on for 10 hours in all.
      That is from Sat 8 Mar, 20:00 to Sun 9 Mar, 07:00.
