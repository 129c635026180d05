# Model-written and model-labelled, without sight of the grammar. Temperatures are in F.
language: sv
given: [[kitchen_speaker, play]]
rooms:
  bedroom: "sovrum"
  hall: "hall"
  kitchen: "kök"
  living room: "vardagsrum"
  study: "arbetsrum"
  utility room: "tvättstuga"
  outside: "utomhus"
names:
  kitchen_light: "kökslampa"
  floor_lamp: "golvlampa"
  reading_lamp: "läslampa"
  porch_light: "verandalampa"
  bedroom_main_light: "sovrumslampa"
  study_main_light: "arbetsrumslampa"
  ceiling_fan: "takfläkt"
  downstairs: "värme"
  heat_pump: "värmepump"
  coffee_maker: "kaffebryggare"
  left_blind: "vänster rullgardin"
  right_blind: "höger rullgardin"
  tv: "tv"
  kitchen_speaker: "kökshögtalare"
  front_door: "ytterdörr"
  garage_door: "garageport"
  patio_door: "altandörr"
  vacuum: "dammsugare"
  washer: "tvättmaskin"
  shopping_list: "inköpslista"
  outside_temperature: "utetemperatur"
  fountain: "fontän"
cases:
  - {say: "Tänd i köket", do: [[kitchen_light, turn_on]]}
  - {say: "släck golvlampan", do: [[floor_lamp, turn_off]]}
  - {say: "Kan du tända läslampan?", do: [[reading_lamp, turn_on]]}
  - {say: "tänd verandalampan är du snäll", do: [[porch_light, turn_on]]}
  - {say: "släck lampan", room: bedroom, do: [[bedroom_main_light, turn_off]]}
  - {say: "Släck alla lampor i vardagsrummet", do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Jag ser ingenting, tänd ljuset i arbetsrummet", do: [[study_main_light, turn_on]]}
  - {say: "Dimra golvlampan till 20 procent", do: [[floor_lamp, set_brightness, {brightness: 20}]]}
  - {say: "gör golvlampan lite ljusare", do: [[floor_lamp, set_brightness, {direction: up}]]}
  - {say: "kökslampan på femtio procent", do: [[kitchen_light, set_brightness, {brightness: 50}]]}
  - {say: "Gör läslampan grön", do: [[reading_lamp, set_colour, {colour: green}]]}
  - {say: "sätt på fläkten", do: [[ceiling_fan, turn_on]]}
  - {say: "Ställ takfläkten på 50 %", do: [[ceiling_fan, set_speed, {speed: 50}]]}
  - {say: "Ställ in värmen på 71 grader", do: [[downstairs, set_temperature, {temperature: 71}]]}
  - {say: "jag fryser, höj värmen lite", do: [[downstairs, set_temperature, {direction: up}]]}
  - {say: "värmepumpen på 66 tack", do: [[heat_pump, set_temperature, {temperature: 66}]]}
  - {say: "slå på kaffebrygaren", do: [[coffee_maker, turn_on]]}
  - {say: "Dra ner vänster rullgardin", do: [[left_blind, close]]}
  - {say: "dra upp rullgardinerna i vardagsrummet", do: [[left_blind, open], [right_blind, open]]}
  - {say: "Höger rullgardin till 40 procent", do: [[right_blind, set_position, {position: 40}]]}
  - {say: "Stäng av tv:n", do: [[tv, turn_off]]}
  - {say: "Sänk volymen i köket", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "pausa kökshögtalaren", do: [[kitchen_speaker, pause]]}
  - {say: "Lås ytterdörren", do: [[front_door, secure]]}
  - {say: "stäng garageporten", do: [[garage_door, close]]}
  - {say: "Starta dammsugaren", do: [[vacuum, start]]}
  - {say: "Lägg till mjölk på inköpslistan", do: [[shopping_list, add, {item: mjölk}]]}
  - {say: "Stäng av fontänen och kaffebryggaren", do: [[fountain, turn_off], [coffee_maker, turn_off]]}
  - {say: "Är ytterdörren låst?", look: [front_door]}
  - {say: "hur kallt är det ute", look: [outside_temperature]}
  - {say: "Står altandörren öppen?", look: [patio_door]}
  - {say: "är tvättmaskinen klar än", look: [washer]}
  - {say: "Är kaffebryggaren på?", look: [coffee_maker]}
  - {say: "Vad står det på inköpslistan?", look: [shopping_list]}
  - {say: "Släck inte golvlampan", nothing: true}
  - {say: "starta inte dammsugaren nu", nothing: true}
  - {say: "Tack så mycket, det var allt", nothing: true}
  - {say: "Grannen har köpt en ny värmepump", nothing: true}
  - {say: "Lås upp ytterdörren", refuse: true}
  - {say: "öppna garaget", refuse: true}
