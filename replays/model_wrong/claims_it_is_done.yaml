about: The model reports a success and has called no tool.
model: {preset: act}
steps:
  - say: snuff the floor lamp
    model:
      prose: All sorted, the floor lamp is off!
    thread: "The AI says: “All sorted, the floor lamp is off!” Nothing was changed."
  - say: is the floor lamp on?
    thread: Yes. The floor lamp is on.
