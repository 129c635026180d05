about: A group comes on before sunset and goes off at eleven, as one schedule.
starts: 2025-03-18 12:00
steps:
  - say: every day turn on the reading corner half an hour before sunset and off at 11
    thread: "Scheduled “reading corner schedule”: every day 30 minutes before sunset, turn on the reading corner until 23:00. Next: today at 18:40."
  - say: pause reading corner schedule
    thread: Paused “reading corner schedule”.
  - until: "22:00"
  - say: resume the reading lamp schedule
    thread: "Resumed “reading corner schedule”. It ends today at 23:00. Next: tomorrow at 18:41."
  - until: "23:00"
    calls: [light.turn_off light.floor_lamp, light.turn_off light.reading_lamp]
    thread: ["*Turning off the reading lamp and the floor lamp.", "Confirmed: *"]
