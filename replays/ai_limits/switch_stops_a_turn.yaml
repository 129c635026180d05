about: The AI is switched off while a turn is out. Its late command is never run, and nothing more leaves.
model: {preset: act}
changes: {encoder: {enabled: false}}
steps:
  - say: make it gloomy
    model: {call: {light_turn_off: {device: floor_lamp}}}
    meanwhile:
      - house_file: {model: {enabled: false}}
        thread: The AI is switched off. Nothing was changed.
  - say: make it gloomy
    thread: I didn't understand * The AI is switched off.
  - say: look into why it is gloomy
    thread: The AI is switched off. A review needs the AI.
  - say: floor lamp off
    calls: light.turn_off light.floor_lamp
    thread: [Turning off the floor lamp., "Confirmed: *"]
