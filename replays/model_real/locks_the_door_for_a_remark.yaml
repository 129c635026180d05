about: SmolLM2-1.7B-Instruct's own answer. A remark about a light gets a valid call to the lock.
house: whole
model: {preset: act}
steps:
  - say: my sister always leaves the kitchen light on
    model:
      call: {lock_secure: {device: front_door}}
    thread: "* Shall I lock the front door? Nothing was changed."
