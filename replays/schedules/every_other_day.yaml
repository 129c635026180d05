about: A schedule keeps its rhythm through a restart, and ends by itself after its last day.
steps:
  - say: turn on the kitchen light at 7pm every other day until Thursday
    thread: "Scheduled “kitchen light schedule”: every other day at 19:00 through Thu 20 Mar, turn on the kitchen light. Next: today at 19:00."
  - until: "19:00"
    calls: light.turn_on light.kitchen
    thread: ["“kitchen light schedule”: Turning on the kitchen light.", Confirmed*]
  - restart_after: 25h
    thread: I was away*
  - until: "19:00"
    calls: light.turn_on light.kitchen
    thread: ["“kitchen light schedule”: * That was its last day.", Confirmed*]
  - say: list schedules
    thread: There are no schedules.
