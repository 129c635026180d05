about: The model thinks at length and then has nothing to say.
model: {preset: act}
steps:
  - say: make it cosy
    model:
      prose: <think>What is cosiness, really?</think>
    thread: The model gave no usable answer. Nothing was changed.
