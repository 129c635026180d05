about: The model does now what was wanted later. It is done now only after a yes.
model: {preset: act}
steps:
  - say: lock the front door after the babysitter has gone
    model:
      call: {lock_secure: {device: front_door}}
    thread: I'm not sure that you want this now. Shall I lock the front door? Nothing was changed.
  - say: "yes"
    calls: lock.lock lock.front_door
    thread:
      - Locking the front door.
      - "Confirmed: the front door is locked."
