about: Reporting what somebody said is not asking for it.
model: {preset: act}
steps:
  - say: grandma told me to turn on the TV, can you believe it
    model:
      call: {tv_turn_on: {device: tv}}
    thread: I'm not sure that you want this now. Shall I turn on the TV? Nothing was changed.
