about: Nothing in the house orders food, and the model has a tool for saying so.
model: {preset: act}
steps:
  - say: order us a pizza
    model:
      offered: [ask, cannot]
      call: {cannot: {text: I can't order food.}}
    thread: "The AI says: “I can't order food.” Nothing was changed."
