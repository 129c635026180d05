about: A proposed setpoint is judged in the mode that the step before it will bring.
house: whole
changes: {encoder: {enabled: false}}
model: {preset: propose}
steps:
  - say: I fancy the heat pump on heat and at 70
    model:
      call:
        - thermostat_set_mode: {device: heat_pump, mode: heat}
        - thermostat_set_temperature: {device: heat_pump, temperature: 70}
    thread: "I propose: *to heat*to 70°. Nothing is changed until somebody presses Proceed."
