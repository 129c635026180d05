about: The model passes on "this evening" as it was said. Code works out the span and the count.
model: {preset: advise}
steps:
  - until: "18:10"
  - world: {binary_sensor.patio_door: {is_on: true}}
  - wait: 5m
  - world: {binary_sensor.patio_door: {is_on: false}}
  - until: "19:00"
  - say: has the dog had a chance to escape this evening?
    model:
      - call: {history: {asks: count, device: patio_door, state: open, period: this evening}}
      - sees: [The patio door opened once, "from Tue 18 Mar, 18:00 to 19:00"]
        prose: Yes, the patio door was open for 5 minutes.
    thread: "The AI says: “Yes, the patio door was open for 5 minutes.” Nothing was changed."
