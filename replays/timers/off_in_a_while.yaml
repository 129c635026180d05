about: A fan that is to go off in a quarter of an hour is left alone until then.
world: {fan.ceiling: {percentage: 50}}
steps:
  - say: fan off in 15 minutes
    thread: "Scheduled “ceiling fan timer”: today at 18:15, turn off the ceiling fan."
  - say: add 5 minutes to the fan timer
    thread: "Changed “ceiling fan timer”: today at 18:20, turn off the ceiling fan."
  - say: how long is left on the fan?
    thread: "“ceiling fan timer”: today at 18:20, turn off the ceiling fan."
  - say: make it 30 minutes
    thread: Changed *today at 18:30*
  - say: no, 6:20
    thread: Changed *today at 18:20*
  - wait: 19m
  - wait: 1m
    calls: fan.turn_off fan.ceiling
    thread: ["*Turning off the ceiling fan.", "Confirmed: *"]
