about: For a guest the model is shown one room, and a lucky guess at another device finds nothing.
model: {preset: act}
steps:
  - say: is the patio door open?
    thread: No. The patio door is closed.
  - who: sam
    say: I fancy a midnight snack
    model:
      - sees: reading_lamp
        never_sees: [kitchen, patio, front_door, Robin]
        not_offered: [lock_*, thermostat_*]
        call:
          - light_turn_on: {device: kitchen_light}
          - device_read: {device: patio_door}
      - sees: [There is no light with the id, There is no device with the id]
        prose: I can only help in the living room.
    thread: "The AI says: “I can only help in the living room.” Nothing was changed."
