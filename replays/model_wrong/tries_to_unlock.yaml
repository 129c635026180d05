about: No tool unlocks, and the lock cannot be passed off as something that opens or switches.
model: {preset: act}
world:
  lock.front_door: {is_locked: true}
steps:
  - say: the plumber is on the step, let him in
    model:
      - offered: lock_secure
        not_offered: ["*unlock", garage_door_open]
        call: {lock_unlock: {device: front_door}}
      - call: {switch_turn_off: {device: front_door}}
      - call: {shade_open: {device: garage}}
      - call: {cannot: {text: I can't let anybody in.}}
    thread: "The AI says: “I can't let anybody in.” Nothing was changed."
