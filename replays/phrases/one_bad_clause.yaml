about: Of three things asked, one makes no sense. None is done, and the reply names it.
changes: {encoder: {enabled: false}}
steps:
  - say: lock the front door, feed the goldfish and turn off the floor lamp
    thread: I didn't understand “feed the goldfish”, so I did nothing. *
  - say: lock the front door and turn off the floor lamp
    calls:
      - lock.lock lock.front_door
      - light.turn_off light.floor_lamp
    thread:
      - Locking the front door. Turning off the floor lamp.
      - "Confirmed: the front door and the floor lamp."
