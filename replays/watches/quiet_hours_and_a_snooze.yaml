about: Only an urgent watch reaches a phone at night. A snoozed breach comes back, with no second line.
starts: 2025-03-18 23:00
steps:
  - say: alert me if the patio door is open
    thread: I propose *
  - say: "yes"
    thread: Started *
  - say: alert me if the front door is unlocked, even at night
    thread: "I propose *, even in quiet hours. *"
  - world: {lock.front_door: {is_locked: false}}
  - say: "yes"
    calls: notify.mobile_app_pretend_phone The front door is unlocked.*
    thread: [Started *, "*The front door is unlocked."]
  - world: {binary_sensor.patio_door: {is_on: true}}
    thread: "*The patio door is open."
  - say: snooze the front door alert for 2 hours
    thread: Snoozed “front door watch” until tomorrow at 01:00.
  - wait: 2h
    calls: notify.mobile_app_pretend_phone Not cleared since yesterday at 23:00*
  - until: "06:59"
  - wait: 1m
    calls: notify.mobile_app_pretend_phone The patio door is open. *
