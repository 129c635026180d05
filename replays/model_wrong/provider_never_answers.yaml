about: A turn has a time limit.
model: {preset: act, timeout: 1s}
steps:
  - say: make it cosy
    model: {fails: hangs}
    thread: The model did not answer within 1 second. Nothing was changed.
