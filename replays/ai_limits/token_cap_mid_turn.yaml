about: A model that keeps looking things up meets the cap on tokens between two steps.
model: {preset: act, caps_each: {tokens: 100}}
steps:
  - say: tell me a joke
    model: {call: {device_find: {words: lamp}}}
    thread: You have reached today's cap of 100 AI tokens. * Nothing was changed.
  - {say: tell me a joke, thread: "I didn't understand *”."}
