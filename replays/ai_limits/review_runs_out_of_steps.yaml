about: A model that would look for ever is cut off by the steps, and one that hangs by the seconds.
model: {preset: advise, review_steps: 2, review_timeout: 30s}
steps:
  - say: look into the dark porch
    model: [&look {call: {device_rules: {device: porch_light}}}, *look]
    thread: [Looking into *, Looked at *, Looked at *, The review failed. * in 2 steps. *]
  - say: look into the dark porch
    model: {prose: Too late.}
    meanwhile: [{wait: 29s, thread: Looking into *}, {wait: 1s, thread: The review failed. * within 30 seconds. *}]
