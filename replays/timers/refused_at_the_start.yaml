about: What Dobby, or the person, could not end is never begun.
world: {climate.downstairs: {native_target_temperature: 62}}
steps:
  - say: lock the front door for ten minutes
    thread: I would have no way to end that for the front door, so I did nothing. I only lock doors*
  - say: close the garage for an hour
    thread: I would have no way to end that for the garage door*
  - say: run good night for an hour
    thread: I would have no way to end that for the front door*
  - say: set downstairs to 70 for an hour
    who: maya
    thread: I couldn't set the downstairs thermostat to 62° afterwards, so I did nothing. 62° is outside your range*
  - say: coffee maker on for 5 minutes
    calls: switch.turn_on switch.coffee_maker
    thread: ["Turning on the coffee maker. *", "HELD: *", "The coffee maker did not do as it was asked, so I won't turn off the coffee maker."]
  - wait: 1h
