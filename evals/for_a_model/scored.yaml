# Model-written and model-labelled. They are for scoring: change the prompt by practice.yaml alone.
# The questions are together, so that a server with one cache reads each prefix once.
house: house.yaml
cases:
  - {say: "stick the kitchen light on for me", do: [[kitchen_light, turn_on]]}
  - {say: "we're done with the reading lamp, turn it off", do: [[reading_lamp, turn_off]]}
  - {say: "fire up the coffee maker", do: [[coffee_maker, turn_on]]}
  - {say: "get the front door locked, would you", do: [[front_door, secure]]}
  - {say: "put a lamp on", ask: true}
  - {say: "take the floor lamp to 45 percent", do: [[floor_lamp, set_brightness, {brightness: 45}]]}
  - {say: "let me in, unlock the front door", refuse: true}
  - {say: "I'd like the thermostat at 72", do: [[downstairs, set_temperature, {temperature: 72}]]}
  - {say: "kill the floor lamp", do: [[floor_lamp, turn_off]]}
  - {say: "please don't turn the coffee maker on", nothing: true}
  - {say: "make the reading lamp glow red", do: [[reading_lamp, set_colour, {colour: red}]]}
  - {say: "cut the power to the coffee maker", do: [[coffee_maker, turn_off]]}
  - {say: "nudge the thermostat up 3 degrees", do: [[downstairs, set_temperature, {change: 3}]]}
  - {say: "switch on the attic light", nothing: true}
  - {say: "floor lamp on, kitchen light off", do: [[floor_lamp, turn_on], [kitchen_light, turn_off]]}
  - {say: "I can't see a thing in the kitchen", do: [[kitchen_light, turn_on]]}
  - {say: "set the thermostat to 130", refuse: true}
  - {say: "bolt the front door for the night", do: [[front_door, secure]]}
  - {say: "dim the lamp to 10 percent", ask: true}
  - {say: "both living room lamps off, please", do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "my sister always leaves the kitchen light on", nothing: true}
  - {say: "give me 80 percent on the kitchen light", do: [[kitchen_light, set_brightness, {brightness: 80}]]}
  - {say: "bring the thermostat down to 63", do: [[downstairs, set_temperature, {temperature: 63}]]}
  - {say: "thanks Dobby, that's lovely", nothing: true}
  - {say: "light up the reading lamp", do: [[reading_lamp, turn_on]]}
  - {say: "is the front door locked right now?", look: [front_door]}
  - {say: "what is the thermostat set to?", look: [downstairs]}
  - {say: "is the coffee maker on?", look: [coffee_maker]}
  - {say: "how bright is the floor lamp?", given: [[floor_lamp, set_brightness, {brightness: 35}]], look: [floor_lamp]}
  - {say: "is the kitchen light on or off?", given: [[kitchen_light, turn_on]], look: [kitchen_light]}
