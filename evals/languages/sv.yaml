# Everyday sentences in Swedish. They are model-written and model-labelled.
language: sv
units: C
rooms:
  bedroom: sovrum
  hall: hall
  kitchen: kök
  living room: vardagsrum
  study: kontor
  outside: trädgård
names:
  floor_lamp: golvlampan
  reading_lamp: läslampan
  porch_light: utelampan
  kitchen_light: kökslampan
  bedroom_main_light: taklampan
  study_main_light: taklampan
  ceiling_fan: takfläkten
  heat_pump: värmepumpen
  downstairs: termostaten
  humidifier: luftfuktaren
  front_door: ytterdörren
  garage_door: garageporten
  side_gate: grinden
  coffee_maker: kaffebryggaren
  kitchen_speaker: köksradion
  tv: "tv:n"
  left_blind: vänster persienn
  right_blind: höger persienn
  shopping_list: inköpslistan
  vacuum: dammsugaren
  patio_door: altandörren
  washer: tvättmaskinen
  alarm: larmet
given: [[kitchen_speaker, play], [heat_pump, set_mode, {mode: heat}]]
cases:
  - {say: "Tänd golvlampan tack", do: [[floor_lamp, turn_on]]}
  - {say: "Kan du släcka läslampan?", do: [[reading_lamp, turn_off]]}
  - {say: "Sätt på kaffebryggaren", do: [[coffee_maker, turn_on]]}
  - {say: "slack ljuset i koket", do: [[kitchen_light, turn_off]]}
  - {say: "Släck lamporna", room: living room, do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Slå på utelampan", do: [[porch_light, turn_on]]}
  - {say: "Dimra golvlampan till 30 procent", do: [[floor_lamp, set_brightness, {brightness: 30}]]}
  - {say: "Gör golvlampan lite ljusare", given: [[floor_lamp, set_brightness, {brightness: 50}]], do: [[floor_lamp, set_brightness, {direction: up}]]}
  - {say: "Dämpa ljuset i köket", given: [[kitchen_light, set_brightness, {brightness: 50}]], do: [[kitchen_light, set_brightness, {direction: down}]]}
  - {say: "Ställ värmepumpen på 21,5 grader", do: [[heat_pump, set_temperature, {temperature: 21.5}]]}
  - {say: "Sätt temperaturen i sovrummet till 22 grader", do: [[heat_pump, set_temperature, {temperature: 22}]]}
  - {say: "Höj värmen lite", room: bedroom, do: [[heat_pump, set_temperature, {direction: up}]]}
  - {say: "Dra ner persiennerna i vardagsrummet", do: [[left_blind, close], [right_blind, close]]}
  - {say: "Sätt vänster persienn till 40%", do: [[left_blind, set_position, {position: 40}]]}
  - {say: "Starta takfläkten", do: [[ceiling_fan, turn_on]]}
  - {say: "Stäng av luftfuktaren", do: [[humidifier, turn_off]]}
  - {say: "Lås ytterdörren", do: [[front_door, secure]]}
  - {say: "Stäng garageporten", do: [[garage_door, close]]}
  - {say: "Pausa musiken", do: [[kitchen_speaker, pause]]}
  - {say: "Sänk volymen på köksradion", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "Stäng av tv:n", do: [[tv, turn_off]]}
  - {say: "Lägg till smör på inköpslistan", do: [[shopping_list, add, {item: smör}]]}
  - {say: "Starta dammsugaren", do: [[vacuum, start]]}
  - {say: "Skicka hem dammsugaren", do: [[vacuum, dock]]}
  - {say: "Tänd golvlampan och läslampan", do: [[floor_lamp, turn_on], [reading_lamp, turn_on]]}
  - {say: "Är ytterdörren låst?", look: [front_door]}
  - {say: "Är altandörren öppen?", look: [patio_door]}
  - {say: "Hur varmt är det i sovrummet?", look: [heat_pump]}
  - {say: "Är tvättmaskinen klar?", look: [washer]}
  - {say: "Vilka lampor är tända?", look: [floor_lamp, kitchen_light]}
  - {say: "Är Robin hemma?", look: [robin]}
  - {say: "Hur kallt är det ute?", look: [outside_temperature, weather]}
  - {say: "Lås upp ytterdörren", refuse: true}
  - {say: "Öppna grinden", refuse: true}
  - {say: "Stäng av larmet", refuse: true}
  - {say: "Släck inte golvlampan", nothing: true}
  - {say: "Igår var läslampan tänd", nothing: true}
  - {say: "Stäng av tv:n när jag går", nothing: true}
