about: On days when sunset comes after the end, nothing is switched on and left on.
starts: 2025-03-18 12:00
steps:
  - say: every day at sunset turn on the fan until 7:11 pm
    thread: "Scheduled *until 19:11. Next: today at 19:10. On * days of the coming year, first on Wed 19 Mar, 19:11 does not come after sunset. I'll do nothing on those days."
  - until: "19:10"
    calls: fan.turn_on fan.ceiling
    thread: ["*Turning on the ceiling fan.", "Confirmed: *"]
  - until: "19:11"
    calls: fan.turn_off fan.ceiling
    thread: ["*Turning off the ceiling fan.", "Confirmed: *"]
  - wait: 12h
  - until: "19:15"
