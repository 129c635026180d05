about: A timed command that is proposed runs its length from the Proceed.
model: {preset: propose}
steps:
  - say: it's stuffy up there
    model: {call: {schedule_add: {when: for 20 minutes, device: ceiling_fan, action: turn_on}}}
    thread: "I propose: Turn on the ceiling fan for 20 minutes. *"
  - wait: 10m
  - press: proceed
    calls: fan.turn_on fan.ceiling
    thread: ["Proceed: *", "Turning on the ceiling fan. I'll turn off * today at 18:30.", "Confirmed: *"]
