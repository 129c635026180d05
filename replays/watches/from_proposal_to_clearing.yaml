about: A watch starts only on its asker's yes, breaches once, stays acknowledged, and says when it clears.
steps:
  - say: tell me if the patio door is open for 10 minutes
    thread: "I propose a watch, “patio door watch”: tell Alex when the patio door has been open for 10 minutes. In the last 30 days it would have fired 0 times. * Nothing starts until you say yes."
  - world: {binary_sensor.patio_door: {is_on: true}}
  - say: "yes"
    who: robin
    thread: I have no question open*
  - wait: 11m
  - say: "yes"
    calls: notify.mobile_app_pretend_phone The patio door has been open for 10 minutes. * http://*/breaches/*
    thread:
      - "Started “patio door watch”: tell Alex when the patio door has been open for 10 minutes. That is so already."
      - "“patio door watch”: The patio door has been open for 10 minutes.*"
  - say: acknowledge
    who: robin
    thread: Acknowledged “patio door watch”.
  - restart_after: 1h
    thread: "*No watch could see anything meanwhile."
  - wait: 1h
  - say: any breaches?
    thread: There are no breaches.
  - world: {binary_sensor.patio_door: {is_on: false}}
  - wait: 1m
    thread: "“patio door watch” has cleared: the patio door stopped being open at 20:11."
