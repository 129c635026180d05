about: >-
  Old talk drops out of the prompt. The rules and the roster lead, and the clock, the states and
  the message come last, where they spoil no cache. It never ends on a speaker's line.
model: {preset: advise}
steps:
  - say: tell me about aardvarks
    model:
      prose: &essay >-
        That is a long way outside my duties, which run to lamps, blinds, doors and the heating.
        I would try an encyclopedia, a library, or a patient relative with a free afternoon.
    thread: "The AI says: “That is a long way *"
  - say: tell me about badgers
    model: {sees: aardvarks, prose: *essay}
    thread: "The AI says: “That is a long way *"
  - say: tell me about camels
    model: {prose: *essay}
    thread: "The AI says: “That is a long way *"
  - say: tell me about dingoes
    model:
      never_sees: aardvarks
      sees: |-
        ["Alex","tell me about camels"]
        ["Dobby","That is a long way *"]
        Now, Tuesday 18 March 2025 18:00:
      prose: Still no.
    thread: "The AI says: “Still no.” Nothing was changed."
  - say: tell me about emus
    model:
      sees:
        - No tool can unlock any lock.
        - "Alex says: tell me about emus\nIf it asks for a change that a tool can make, call that tool."
      never_sees: I only lock doors
      prose: Nor those.
    thread: "*Nor those.*"
