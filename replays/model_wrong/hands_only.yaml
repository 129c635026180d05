about: The space heater is hands-only. The model is refused, and the card works.
model: {preset: act}
steps:
  - say: my toes are numb
    model:
      call: {switch_turn_on: {device: space_heater}}
    thread: The space heater is hands-only, so words cannot change it. Use its card.
  - tap: space_heater turn_on
    calls: switch.turn_on switch.space_heater
    thread:
      - Turning on the space heater.
      - "Confirmed: the space heater is on."
