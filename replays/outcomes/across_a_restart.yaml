about: Dobby restarts with a command in flight. It is not sent again, and it still ends in sight.
steps:
  - say: porch light on
    calls: light.turn_on light.porch
    thread: Turning on the porch light.
  - restart_after: 10s
    thread: I was away for 10 seconds, since today at 18:00.
  - wait: 1m
    thread: "NOT KNOWN: the porch light did not report the change within 1 minute. *"
