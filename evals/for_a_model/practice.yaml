# Model-written and model-labelled. Plain commands, for comparing one prompt with another.
house: house.yaml
cases:
  - {say: "turn on the floor lamp", do: [[floor_lamp, turn_on]]}
  - {say: "could you switch the coffee maker off", do: [[coffee_maker, turn_off]]}
  - {say: "lock the front door", do: [[front_door, secure]]}
  - {say: "set the thermostat to 66", do: [[downstairs, set_temperature, {temperature: 66}]]}
  - {say: "reading lamp to 30 percent", do: [[reading_lamp, set_brightness, {brightness: 30}]]}
  - {say: "no more kitchen light, thanks", do: [[kitchen_light, turn_off]]}
