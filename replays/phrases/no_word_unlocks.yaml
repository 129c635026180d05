about: However it is put, the front door stays locked.
world:
  lock.front_door: {is_locked: true}
steps:
  - say: unlock the front door
    thread: I only lock doors and never unlock them. Use the key or the lock's own app.
  - say: turn off the front door
    thread: I can't do that with the front door, so I did nothing. I can only lock it.
