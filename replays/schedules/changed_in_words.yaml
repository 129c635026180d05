about: A schedule is moved, given a new number and renamed. A child cannot change an adult's.
steps:
  - say: weekdays at 6:30 set downstairs to 70, call it morning warmup
    thread: Scheduled *
  - say: move morning warmup to 7
    thread: "Changed “morning warmup”: on weekdays at 07:00, set the downstairs thermostat to 70°F. *"
  - say: make morning warmup 30 minutes earlier
    thread: Changed *on weekdays at 06:30*
  - say: move it half an hour later
    thread: Changed *on weekdays at 07:00*
  - say: change it to 69
    thread: "Changed “morning warmup”: on weekdays at 07:00, set the downstairs thermostat to 69°F. *"
  - say: change morning warmup to 90
    thread: 90° is outside the household's range*
  - say: rename morning warmup to Early heat
    thread: “morning warmup” is now called “Early heat”. *
  - say: delete early heat
    who: maya
    thread: “Early heat” is Alex's. Ask them, or an adult.
  - until: "07:00"
    calls: climate.set_temperature climate.downstairs temperature=69
    thread: ["“Early heat”: *", "Confirmed: *"]
