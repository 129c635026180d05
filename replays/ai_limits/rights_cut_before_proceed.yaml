about: Neither the person whose rights were cut, nor anyone on their behalf, can run their proposal.
model: {preset: propose}
steps:
  - say: make it toasty
    who: robin
    model: {call: {thermostat_set_temperature: {device: downstairs, temperature: 76}}}
    thread: "I propose: *"
  - house_file: {people: {robin: {limits: {downstairs: {range: [60, 70]}}}}}
  - {press: proceed, who: robin, refused: "You cannot agree to this yourself. 76° is outside your range*"}
  - {press: proceed, refused: "Robin may no longer have the AI do that*"}
  - house_file: {people: {robin: {limits: null}}, devices: {downstairs: {entity: climate.heat_pump}}}
  - {press: proceed, who: robin, refused: "The house file has changed what those steps would mean*"}
