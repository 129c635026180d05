about: A proposal that has expired or been declined can never run.
model: {preset: propose, proposals_last: 10m}
steps:
  - &asked
    say: make it gloomy
    model: {call: {light_turn_off: {device: floor_lamp}}}
    thread: "I propose: Turn off the floor lamp. Nothing is changed until somebody presses Proceed."
  - wait: 10m
  - {press: proceed, refused: That proposal has expired.*}
  - *asked
  - {press: decline, who: robin, thread: "Declined: Turn off the floor lamp."}
  - {press: proceed, refused: That has been declined.}
