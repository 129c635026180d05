about: A typo in one person's preset stops all AI, says why, and leaves the house running.
model: {preset: act}
changes: {encoder: {enabled: false}}
steps:
  - house_file: {people: {maya: {preset: propse}}}
    thread: "All AI is stopped: under people → maya, “propse” is not a preset. Did you mean propose?"
  - say: make it gloomy
    thread: I didn't understand * All AI is stopped*
  - restart_after: 1s
    thread: All AI is stopped*
  - tap: floor_lamp turn_off
    calls: light.turn_off light.floor_lamp
    thread: [Turning off the floor lamp., "Confirmed: *"]
