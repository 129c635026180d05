about: A start and an end that a model asks for are one step, and one schedule.
model: {preset: propose}
steps:
  - say: I like a breeze in the evenings
    model: {call: {schedule_add: {when: every day at 19:00, until: "23:00", device: ceiling_fan, action: turn_on}}}
    thread: "I propose: Make a schedule: every day at 19:00, turn on the ceiling fan until 23:00. *"
  - press: proceed
    thread: ["Proceed: *", "Scheduled “ceiling fan schedule”: every day at 19:00, turn on the ceiling fan until 23:00. Next: today at 19:00."]
