about: Even under act, a device that is marked destructive waits for Proceed, also inside a scene.
model: {preset: act}
changes: {devices: {kitchen_light: {destructive: true}}}
steps:
  - say: I'm turning in
    model: {call: {scene_run: {scene: good_night}}}
    thread: "I propose: Lock the front door; then * turn off the kitchen light; *"
