about: One lamp was named, and the model runs a scene that also locks up and turns the heat down.
model: {preset: act}
steps:
  - say: snuff the floor lamp
    model:
      call: {scene_run: {scene: good night}}
    thread: "*Shall I run good night*? Nothing was changed."
