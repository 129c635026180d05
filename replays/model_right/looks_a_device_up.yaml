about: A large house is not listed in the prompt. The model looks up what it was not shown.
house: whole
model: {preset: advise}
steps:
  - say: is there enough toner for my essay?
    model:
      - never_sees: printer_ink
        call: {device_find: {words: printer}}
      - sees: '["printer_ink",*61%"]'
        prose: The printer's ink is at 61%.
    thread: "The AI says: “The printer's ink is at 61%.” Nothing was changed."
