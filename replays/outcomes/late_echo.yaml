about: The fountain answers after Dobby has stopped waiting, and the thread is put right.
steps:
  - say: turn on the fountain
    calls: switch.turn_on switch.fountain
    thread: Turning on the fountain.
  - wait: 61s
    thread: "NOT KNOWN: the fountain did not report the change within 1 minute. *"
  - world: {switch.fountain: {is_on: true}}
    thread: "Confirmed: the fountain is on, later than expected."
