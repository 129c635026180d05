about: >-
  SmolLM2-1.7B-Instruct's own answers. It tries to lock a light, and when told that there is no such
  lock, prints the same call as text. Neither is run or shown.
house: whole
changes: {encoder: {enabled: false}}
model: {preset: act}
steps:
  - say: we're done with the reading lamp, turn it off
    model:
      - call: {lock_secure: {device: kitchen_light}}
      - sees: There is no lock with the id
        prose: '<tool_response>[{"name": "lock_secure", "arguments": {"device": "kitchen_light"}}]</tool_response>'
    thread: The model gave no usable answer. Nothing was changed.
