about: A review is stopped while the model thinks, and another is cut off by a restart.
model: {preset: propose}
steps:
  - say: look into the dark porch
    model:
      call: {conclude: {diagnosis: Too late., steps: [{device: porch_light, action: turn_on}]}}
    meanwhile:
      - say: stop the review
        who: maya
        thread: [Looking into *, No review of yours is under way.]
      - say: stop the review
        who: robin
        thread: [Stopping the review., The review was stopped. Robin stopped it. Nothing was changed.]
  - say: look into the dark porch
    model: {prose: Too late.}
    meanwhile:
      - restart_after: 1s
        thread: [Looking into *, The review failed. Dobby stopped before it had finished.]
