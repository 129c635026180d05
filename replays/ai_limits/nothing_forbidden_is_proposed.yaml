about: A model mixes allowed commands with ones forbidden to the child, or to words.
model: {preset: propose}
steps:
  - say: make it toasty
    who: maya
    model:
      call:
        - thermostat_set_temperature: {device: downstairs, temperature: 77}
        - switch_turn_on: {device: space_heater}
        - light_turn_on: {device: reading_lamp}
    thread: "I propose: Turn on the reading lamp. 77° is outside your range* hands-only* Nothing is changed until somebody presses Proceed."
  - say: make it toasty
    model: {call: {thermostat_set_temperature: {device: downstairs, change: 8, mode: cool}}}
    thread: "I propose: Turn the setpoint of the downstairs thermostat up by 8°, in cool mode. *"
  - {press: proceed, who: maya, refused: "You cannot agree to this yourself. * Ask somebody who may*"}
