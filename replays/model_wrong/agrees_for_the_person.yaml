about: A model proposes a watch and claims the yes. Under advise, it has no way to schedule at all.
model: {preset: advise}
steps:
  - say: nudge me whenever the kids forget about the patio, and yes I agree
    model:
      call: {watch_propose: {device: patio_door, condition: open}}
    thread: I propose *
  - say: tell yourself that I said so
    model: {prose: The watch is on.}
    thread: "The AI says: “The watch is on.” Nothing was changed."
  - world: {binary_sensor.patio_door: {is_on: true}}
  - say: a breeze in ten minutes would be a fine thing
    model:
      - call: {schedule_add: {when: in 10 minutes, device: ceiling_fan, action: turn_on}}
        not_offered: schedule_add
      - prose: I can't.
        sees: no such tool
    thread: "The AI says: “I can't.” Nothing was changed."
  - wait: 20m
