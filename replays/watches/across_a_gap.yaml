about: The door reads open on both sides of a restart, so the interval goes on and the breach says so.
steps:
  - say: tell me if the patio door is open for 10 minutes
    thread: I propose *
  - say: ok
    thread: Started *
  - world: {binary_sensor.patio_door: {is_on: true}}
  - wait: 4m
  - restart_after: 3m
    thread: I was away *
  - wait: 2m
  - wait: 61s
    calls: notify.mobile_app_pretend_phone *
    thread: "*has been open for 10 minutes. There was a gap of 3 minutes in which I couldn't see it, but it was so before and after."
