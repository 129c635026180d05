about: The weather now and tomorrow, with no model. The pretend forecast follows the real date.
house: whole
starts: now
steps:
  - say: what's the weather like?
    thread: The weather is partly cloudy, at 43°F, at 71% humidity.
  - say: will it rain tomorrow?
    calls: weather.get_forecasts weather.home type=daily
    thread: "*day: rainy, 37 to 49°F, 80% chance of rain or snow."
