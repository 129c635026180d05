about: One request gives a plan for now, a schedule and a watch. Each is agreed to apart.
model: {preset: propose}
steps:
  - say: sort out my evenings, and call the schedule dusk
    model:
      call:
        - light_turn_off: {device: floor_lamp}
        - schedule_add: {when: every day at 7 pm, device: kitchen_light, action: turn_on, name: dusk}
        - watch_propose: {device: patio_door, condition: open}
    thread: "I propose: Turn off the floor lamp. I propose: Make a schedule called “dusk”: every day at
      19:00, turn on the kitchen light. I propose a watch: Tell Alex when the patio door is open. Nothing is changed until somebody presses Proceed."
  - {press: proceed, title: schedule, thread: ["Proceed: Make a schedule*", "Scheduled “dusk”*"]}
  - say: I have gone right off all that
    model: {call: {standing_change: {name: dusk, change: remove}}}
    thread: "I propose: Remove the schedule “dusk”. *"
  - until: "19:00"
    calls: light.turn_on light.kitchen
    thread: ["*Turning on the kitchen light.", "Confirmed: *"]
