about: What could never run is refused when it is asked for, with the reason.
steps:
  - say: set downstairs to 85 every day at 7am
    thread: 85° is outside the household's range*Nothing was scheduled.
  - say: set downstairs to 75 at 7pm
    who: maya
    thread: 75° is outside your range*Nothing was scheduled.
  - say: turn on the space heater in an hour
    thread: The space heater is hands-only*Nothing was scheduled.
  - say: unlock the front door at 7pm
    thread: I only lock doors and never unlock them.*
  - say: turn on the fan on 31 April at 7pm
    thread: There is no 31 April. I did nothing.
  - say: turn on the fan today at 9am
    thread: That time has passed. I did nothing.
  - say: turn on the fan every hour
    thread: A schedule can repeat on days of the week, or every so many days or weeks, but not like that. I did nothing.
  - say: turn on the fan every day at 9am until today
    thread: It would not run before its last day, *
  - say: list schedules
    thread: There are no schedules.
