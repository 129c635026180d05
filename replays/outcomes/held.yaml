about: The coffee maker turns the command down, and the thread says so after the reply.
steps:
  - say: turn on the coffee maker
    calls: switch.turn_on switch.coffee_maker
    thread:
      - Turning on the coffee maker.
      - >-
        HELD: Home Assistant would not change the coffee maker.
        It said: The device is busy and turned the command down.
