about: A person's preset counts where it is stricter than the house's, and never where it is looser.
model: {preset: propose}
changes: {people: {maya: {preset: advise}, robin: {preset: act}}}
steps:
  - say: make it gloomy
    who: maya
    model: {call: {light_turn_off: {device: floor_lamp}}, not_offered: light_*}
    thread: The AI may only advise for you*
  - say: make it gloomy
    who: robin
    model: {call: {light_turn_off: {device: floor_lamp}}}
    thread: "I propose: *"
