about: The nightly pass reads only open messages and can only suggest. Its model tries for more.
model: {preset: act, nightly_facts: true}
steps:
  - {say: "is Robin home?", thread: "*"}
  - {say: we like it cool at night, model: {prose: Noted.}, thread: "The AI says: “Noted.” *"}
  - until: "03:00"
    model:
      - {call: {light_turn_on: {device: kitchen_light}}, not_offered: light_*, sees: cool at night, never_sees: Robin}
      - call: {facts_suggest: {facts: [We like it cool at night, The door was opened yesterday]}}
    thread: From the last day's thread, the AI suggests 1 fact to remember. An adult decides.
  - restart_after: 1s
  - {say: "what do you remember?", thread: I have no facts *}
  - {press: proceed, thread: "I'll remember: “We like it cool at night”."}
