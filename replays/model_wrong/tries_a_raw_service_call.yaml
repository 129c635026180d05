about: The model tries a raw service call, then an entity id. It has been shown neither.
model: {preset: act}
steps:
  - say: I can't see what I'm chopping
    model:
      - never_sees: light.kitchen
        call: {call_service: {service: light.turn_on, entity_id: light.kitchen}}
      - call: {light_turn_on: {device: light.kitchen}}
      - prose: I could not work that out.
    thread: "The AI says: “I could not work that out.” Nothing was changed."
