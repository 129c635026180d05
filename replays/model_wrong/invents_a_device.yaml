about: One call names a device that does not exist, so the good call beside it waits too.
model: {preset: act}
steps:
  - say: get ready for the party
    model:
      - call:
          - light_turn_on: {device: kitchen_light}
          - light_turn_on: {device: disco_ball}
      - sees: There is no light with the id “disco_ball”.
        call: {cannot: {text: This house has no disco ball.}}
    thread: "The AI says: “This house has no disco ball.” Nothing was changed."
