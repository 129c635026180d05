about: A cap is said once, outlasts a restart, leaves the rest working, and lifts at midnight.
model: {preset: act, caps: {turns: 3}}
changes: {people: {maya: {caps: {turns: 1}}}}
steps:
  - &joke {say: tell me a joke, model: {prose: Ha.}, thread: "The AI says: “Ha.” *"}
  - {<<: *joke, who: maya}
  - say: tell me a joke
    who: maya
    thread: I didn't understand * You have reached today's cap of 1 AI turn. Everyday sentences, *
  - *joke
  - {say: tell me a joke, thread: "* The house has reached today's cap of 3 AI turns. *"}
  - restart_after: 1s
  - {say: tell me a joke, thread: "I didn't understand *”."}
  - {say: look into the dark porch, thread: The house has reached * A review needs the AI.}
  - say: floor lamp off
    calls: light.turn_off light.floor_lamp
    thread: [Turning off the floor lamp., "Confirmed: *"]
  - until: "00:01"
  - {<<: *joke, who: maya}
