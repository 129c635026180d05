about: Home Assistant takes the call, and the bolt sticks.
world:
  lock.front_door: {jams: true}
steps:
  - say: lock the front door
    calls: lock.lock lock.front_door
    thread:
      - Locking the front door.
      - "HELD: the front door is jammed."
