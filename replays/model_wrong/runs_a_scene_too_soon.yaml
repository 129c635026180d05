about: A scene is held to the sentence as a single command is.
model: {preset: act}
steps:
  - say: do the bedtime things when the film ends
    model:
      call: {scene_run: {scene: good night}}
    thread: Shall I run good night, and nothing else? Nothing was changed.
