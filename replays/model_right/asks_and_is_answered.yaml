about: The model asks, sees its own question on the next turn, and finishes the job.
model: {preset: act}
steps:
  - say: it's a bit much in here
    model:
      call: {ask: {text: "Too bright, or too loud?"}}
    thread: "The AI asks: “Too bright, or too loud?” Nothing was changed."
  - say: the former
    model:
      sees: Too bright, or too loud?
      call: {light_set_brightness: {device: floor_lamp, brightness: 20}}
    calls: light.turn_on light.floor_lamp brightness_pct=20
    thread:
      - Setting the floor lamp to 20%.
      - "Confirmed: the floor lamp is on, at 20%."
