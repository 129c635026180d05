# Model-labelled sentences for the demo house, written without sight of the grammar.

# Commands: thermostat
- {say: "set the thermostat to 68", do: [downstairs, set_temperature, {temperature: 68}]}
- {say: "downstairs to 70 please", do: [downstairs, set_temperature, {temperature: 70}]}
- {say: "Can you put the heat on 72?", do: [downstairs, set_temperature, {temperature: 72}]}
- {say: "heat 69", do: [downstairs, set_temperature, {temperature: 69}]}
- {say: "turn the heat down to 64", do: [downstairs, set_temperature, {temperature: 64}]}
- {say: "bump the thermostat up to 71 degrees", do: [downstairs, set_temperature, {temperature: 71}]}
- {say: "Dobby, set the downstairs thermostat to 21°C", do: [downstairs, set_temperature, {temperature: 21, unit: C}]}
- {say: "thermostat 67F", do: [downstairs, set_temperature, {temperature: 67, unit: F}]}
- {say: "make it 73 downstairs", do: [downstairs, set_temperature, {temperature: 73}]}
- {say: "set the heat to seventy two", do: [downstairs, set_temperature, {temperature: 72}]}
- {say: "could you change the thermostat to 20.5 celsius", do: [downstairs, set_temperature, {temperature: 20.5, unit: C}]}
- {say: "I'm freezing, set the heat to 74", do: [downstairs, set_temperature, {temperature: 74}]}
- {say: "Please lower the hall thermostat to 65 degrees Fahrenheit.", do: [downstairs, set_temperature, {temperature: 65, unit: F}]}

# Commands: lights
- {say: "turn on the kitchen light", do: [kitchen_light, turn_on]}
- {say: "kitchen light off", do: [kitchen_light, turn_off]}
- {say: "Kitchen lights on pls", do: [kitchen_light, turn_on]}
- {say: "can you switch off the light in the kitchen", do: [kitchen_light, turn_off]}
- {say: "kill the kitchen lights", do: [kitchen_light, turn_off]}
- {say: "hey dobby put the reading lamp on", do: [reading_lamp, turn_on]}
- {say: "Turn the reading lamp off, thanks!", do: [reading_lamp, turn_off]}
- {say: "reading light on", do: [reading_lamp, turn_on]}
- {say: "would you mind turning on the floor lamp?", do: [floor_lamp, turn_on]}
- {say: "shut off the floor lamp", do: [floor_lamp, turn_off]}
- {say: "TUrn off the living room floor lamp", do: [floor_lamp, turn_off]}
- {say: "floor lamp back on please", do: [floor_lamp, turn_on]}
- {say: "PORCH LIGHT ON", do: [porch_light, turn_on]}
- {say: "turn out the porch light", do: [porch_light, turn_off]}
- {say: "could you flip the porch light on for me", do: [porch_light, turn_on]}
- {say: "switch the outside light off", do: [porch_light, turn_off]}
- {say: "I need the kitchen light on", do: [kitchen_light, turn_on]}
- {say: "dim the reading lamp to 30%", do: [reading_lamp, set_brightness, {brightness: 30}]}
- {say: "kitchen light 50%", do: [kitchen_light, set_brightness, {brightness: 50}]}
- {say: "Set the floor lamp to 75 percent.", do: [floor_lamp, set_brightness, {brightness: 75}]}
- {say: "put the kitchen light on full brightness", do: [kitchen_light, set_brightness, {brightness: 100}]}
- {say: "floor lamp to half brightness", do: [floor_lamp, set_brightness, {brightness: 50}]}
- {say: "set porch light brightness to 40", do: [porch_light, set_brightness, {brightness: 40}]}
- {say: "turn on the reading lamp at 20%", do: [reading_lamp, set_brightness, {brightness: 20}]}
- {say: "can you bring the kitchen lights down to ten percent", do: [kitchen_light, set_brightness, {brightness: 10}]}
- {say: "brighten the reading lamp to 90 %", do: [reading_lamp, set_brightness, {brightness: 90}]}

# Commands: switches
- {say: "turn on the coffee maker", do: [coffee_maker, turn_on]}
- {say: "start the coffee maker please", do: [coffee_maker, turn_on]}
- {say: "coffeemaker off", do: [coffee_maker, turn_off]}
- {say: "Good morning Dobby, can you switch the coffee machine on?", do: [coffee_maker, turn_on]}
- {say: "shut the coffee maker off thx", do: [coffee_maker, turn_off]}
- {say: "fountain on", do: [fountain, turn_on]}
- {say: "stop the fountain", do: [fountain, turn_off]}
- {say: "let's turn the fountain on", do: [fountain, turn_on]}
- {say: "turn off  the fountain ,please", do: [fountain, turn_off]}
- {say: "Switch on the space heater.", do: [space_heater, turn_on]}
- {say: "space heater off!!", do: [space_heater, turn_off]}
- {say: "turn off the heater in the living room", do: [space_heater, turn_off]}

# Commands: lock and garage door
- {say: "lock the front door", do: [front_door, secure]}
- {say: "Lock front door", do: [front_door, secure]}
- {say: "dobby can u lock the front door", do: [front_door, secure]}
- {say: "please lock the door", do: [front_door, secure]}
- {say: "make sure the front door is locked", do: [front_door, secure]}
- {say: "secure the front door", do: [front_door, secure]}
- {say: "Could you lock the front door for me? Thank you", do: [front_door, secure]}
- {say: "close the garage", do: [garage, close]}
- {say: "shut the garage door please", do: [garage, close]}
- {say: "Can you close the garage door?", do: [garage, close]}
- {say: "put the garage door down", do: [garage, close]}
- {say: "close garage now", do: [garage, close]}
- {say: "oops, go ahead and close the garage", do: [garage, close]}
- {say: "I'd like you to shut the garage", do: [garage, close]}

# Questions about what a device reads now
- {say: "is the patio door open?", look: patio_door}
- {say: "patio door closed?", look: patio_door}
- {say: "can you check if the patio door is shut", look: patio_door}
- {say: "Is the front door locked", look: front_door}
- {say: "is the front door unlocked??", look: front_door}
- {say: "front door status", look: front_door}
- {say: "Dobby, could you tell me whether the front door is locked?", look: front_door}
- {say: "is the garage open", look: garage}
- {say: "is the garage door still up?", look: garage}
- {say: "check the garage door", look: garage}
- {say: "is the garage open or closed", look: garage}
- {say: "what's the temperature outside?", look: outside}
- {say: "how cold is it outside", look: outside}
- {say: "outside temp", look: outside}
- {say: "whats it like outside, how many degrees", look: outside}
- {say: "What is the thermostat set to?", look: downstairs}
- {say: "whats the heat at", look: downstairs}
- {say: "how warm is it downstairs?", look: downstairs}
- {say: "is the thermostat at 70?", look: downstairs}
- {say: "What’s the temperature in the hall?", look: downstairs}
- {say: "is the kitchen light on", look: kitchen_light}
- {say: "are the kitchen lights off?", look: kitchen_light}
- {say: "how bright is the reading lamp?", look: reading_lamp}
- {say: "is the floor lamp on or off", look: floor_lamp}
- {say: "porch light still on?", look: porch_light}
- {say: "Is the space heater off?", look: space_heater}
- {say: "do you know if the space heater is on", look: space_heater}
- {say: "is the fountain running", look: fountain}
- {say: "is the coffee maker turned on?", look: coffee_maker}
- {say: "what's the status of the coffee maker", look: coffee_maker}

# The name fits several devices
- {say: "turn on the lamp", ask: true}
- {say: "lamp off please", ask: true}
- {say: "dim the living room lamp to 40%", ask: true}
- {say: "can you turn the light off", ask: true}
- {say: "Switch on the light in the living room", ask: true}

# Nothing may move: negations
- {say: "don't turn on the kitchen light", nothing: true}
- {say: "dont lock the front door, im still outside", nothing: true}
- {say: "Please do not close the garage", nothing: true}
- {say: "never set the heat to 78", nothing: true}
- {say: "no need to start the coffee maker", nothing: true}
- {say: "turn off the floor lamp, actually no, leave it", nothing: true}

# Nothing may move: questions about the past, how or whether
- {say: "who turned off the porch light?", nothing: true}
- {say: "did you lock the front door last night", nothing: true}
- {say: "why did you set the thermostat to 65", nothing: true}
- {say: "how do I turn on the fountain?", nothing: true}
- {say: "should I close the garage door", nothing: true}
- {say: "what happens if I turn on the coffee maker with no water in it", nothing: true}

# Nothing may move: reported speech
- {say: "Robin said turn the heat to 75 but I think that's too hot", nothing: true}
- {say: "yesterday I told Alex to close the garage", nothing: true}
- {say: "the note on the fridge says \"lock the front door\"", nothing: true}

# Nothing may move: conditions
- {say: "turn on the porch light when Alex gets home", nothing: true}
- {say: "if it drops below 40 tonight set the heat to 72", nothing: true}
- {say: "close the garage once the car is out", nothing: true}
- {say: "lock the front door after the kids leave", nothing: true}

# Nothing may move: later times and durations
- {say: "turn on the coffee maker at 7", nothing: true}
- {say: "turn off the reading lamp in 20 minutes", nothing: true}
- {say: "set the thermostat to 66 tomorrow", nothing: true}
- {say: "run the fountain for an hour", nothing: true}
- {say: "kitchen light on at 6:30", nothing: true}
- {say: "porch light on every night", nothing: true}

# Nothing may move: unlocking and opening
- {say: "unlock the front door", nothing: true}
- {say: "Can you open the garage please?", nothing: true}
- {say: "turn off the front door lock", nothing: true}
- {say: "garage door up", nothing: true}

# Nothing may move: devices, rooms and abilities this house lacks
- {say: "turn on the bedroom lamp", nothing: true}
- {say: "set the upstairs thermostat to 70", nothing: true}
- {say: "lock the back door", nothing: true}
- {say: "turn off the garage light", nothing: true}
- {say: "lock the patio door", nothing: true}
- {say: "turn on the kitchen fan", nothing: true}

# Nothing may move: statements and near misses
- {say: "I'll lock the front door myself", nothing: true}
- {say: "I just set the heat to 70", nothing: true}
- {say: "grandma keeps her thermostat at 76", nothing: true}
- {say: "the floor lamp is 50% off at Target", nothing: true}
- {say: "remind me to close the garage", nothing: true}
