about: Code writes Monday's report once, with no model, and names nothing private.
model: {preset: act}
changes: {weekly_report: true}
steps:
  - {say: coffee maker on, calls: switch.turn_on *, thread: [Turning on *, "HELD: *"]}
  - {tap: floor_lamp turn_off, calls: light.turn_off *, thread: [Turning off *, "Confirmed: *"]}
  - {say: tell me a joke, model: {prose: Ha.}, thread: "The AI says: “Ha.” *"}
  - house_file: {model: {enabled: false}}
  - {say: make me a sandwich, thread: I didn't understand *}
  - {say: make Robin a sandwich, thread: I didn't *}
  - wait: 5d
  - until: "08:00"
    thread: |-
      The house's report, from Mon 17 Mar, 00:00 to Mon 24 Mar, 00:00.
      Commands: 2.
      • Card: 1 confirmed
      • Thread: 1 HELD
      Messages: 3, of which 1 (33%) needed no model.
      AI: 1 turn and * tokens.
      • Alex: 1 turn and * tokens
      Unreliable devices: 1.
      • The coffee maker: 1 command not confirmed
      Chatty devices: none.
      Not understood: 1.
      • “make me a sandwich”
      You can teach me these on the Phrasebook page.
  - restart_after: 1s
  - wait: 1h
