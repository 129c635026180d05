about: What a model asks for is put to the person in exact words, and waits for their yes.
model: {preset: act}
steps:
  - say: get a breeze going once I've had my ten minutes of peace
    model:
      call: {schedule_add: {when: in 10 minutes, device: ceiling_fan, action: fan_turn_on}}
      offered: schedule_add
    thread: "Do you mean this: today at 18:10, turn on the ceiling fan? Nothing was changed."
  - say: "yes"
    thread: Scheduled “ceiling fan timer”*
  - say: I've gone off the idea of that timer
    model:
      - call: {standing_list: {}}
      - call: {standing_change: {name: ceiling fan timer, change: remove}}
        sees: today at 18:10
    thread: Shall I remove “ceiling fan timer”? Nothing was changed.
  - say: "yes"
    thread: Removed “ceiling fan timer”.
  - say: give me a nudge whenever the kids forget about the patio
    model:
      call: {watch_propose: {device: patio_door, condition: open for 5 minutes}}
    thread: I propose a watch, *has been open for 5 minutes. *
  - wait: 20m
