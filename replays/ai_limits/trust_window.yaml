about: Trust covers one person's routine commands, and not their agent's. It ends by itself or when told.
model: {preset: propose}
steps:
  - &proposed
    say: make it gloomy
    model: {call: {light_turn_off: {device: floor_lamp}}}
    thread: "I propose: *"
  - {press: trust, who: robin, refused: Trust goes only with a proposal of your own*}
  - &trusted
    press: trust
    calls: light.turn_off light.floor_lamp
    thread: ["Proceed: * Trust the AI with routine commands for 30 minutes.", Turning off *, "Confirmed: *"]
  - wait: 29m
  - say: I'd like to read
    model: {call: {light_turn_on: {device: reading_lamp}}}
    calls: light.turn_on light.reading_lamp
    thread: [Turning on the reading lamp., "Confirmed: *"]
  - {<<: *proposed, who: robin}
  - {<<: *proposed, who: "alex's agent"}
  - wait: 1m
  - *proposed
  - *trusted
  - {say: stop trusting, thread: Trust has ended.*}
  - *proposed
  - *trusted
  - restart_after: 1s
  - *proposed
