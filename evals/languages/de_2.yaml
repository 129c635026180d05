# Model-written and model-labelled, without sight of the grammar. Temperatures are in F.
language: de
given: [[kitchen_speaker, play]]
rooms:
  bedroom: "Schlafzimmer"
  hall: "Flur"
  kitchen: "Küche"
  living room: "Wohnzimmer"
  study: "Arbeitszimmer"
  utility room: "Hauswirtschaftsraum"
  outside: "Draußen"
names:
  kitchen_light: "Küchenlicht"
  floor_lamp: "Stehlampe"
  reading_lamp: "Leselampe"
  porch_light: "Außenlicht"
  bedroom_main_light: "Schlafzimmerlicht"
  study_main_light: "Arbeitszimmerlicht"
  ceiling_fan: "Deckenventilator"
  downstairs: "Heizung"
  heat_pump: "Wärmepumpe"
  coffee_maker: "Kaffeemaschine"
  left_blind: "linkes Rollo"
  right_blind: "rechtes Rollo"
  tv: "Fernseher"
  kitchen_speaker: "Küchenlautsprecher"
  front_door: "Haustür"
  garage_door: "Garagentor"
  patio_door: "Terrassentür"
  vacuum: "Staubsauger"
  washer: "Waschmaschine"
  shopping_list: "Einkaufsliste"
  outside_temperature: "Außentemperatur"
  fountain: "Springbrunnen"
cases:
  - {say: "Mach das Licht in der Küche an", do: [[kitchen_light, turn_on]]}
  - {say: "Stehlampe aus", do: [[floor_lamp, turn_off]]}
  - {say: "Kannst du bitte die Leselampe einschalten?", do: [[reading_lamp, turn_on]]}
  - {say: "schalt mal das Außenlicht ein", do: [[porch_light, turn_on]]}
  - {say: "Licht aus", room: bedroom, do: [[bedroom_main_light, turn_off]]}
  - {say: "im Wohnzimmer alle Lichter aus", do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Ich muss noch arbeiten, mach im Arbeitszimmer Licht an", do: [[study_main_light, turn_on]]}
  - {say: "Dimm die Stehlampe auf 30 Prozent", do: [[floor_lamp, set_brightness, {brightness: 30}]]}
  - {say: "mach die Stehlampe etwas heller", do: [[floor_lamp, set_brightness, {direction: up}]]}
  - {say: "Küchenlicht auf fünfzig Prozent", do: [[kitchen_light, set_brightness, {brightness: 50}]]}
  - {say: "Mach die Leselampe blau", do: [[reading_lamp, set_colour, {colour: blue}]]}
  - {say: "Ventilator an", do: [[ceiling_fan, turn_on]]}
  - {say: "Stell den Deckenventilator auf 50 %", do: [[ceiling_fan, set_speed, {speed: 50}]]}
  - {say: "Stell die Heizung auf 72 Grad", do: [[downstairs, set_temperature, {temperature: 72}]]}
  - {say: "mir ist kalt, dreh die Heizung höher", do: [[downstairs, set_temperature, {direction: up}]]}
  - {say: "Wärmepumpe bitte auf 66", do: [[heat_pump, set_temperature, {temperature: 66}]]}
  - {say: "kaffemaschine anmachen", do: [[coffee_maker, turn_on]]}
  - {say: "Fahr das linke Rollo runter", do: [[left_blind, close]]}
  - {say: "Rollos im Wohnzimmer hoch", do: [[left_blind, open], [right_blind, open]]}
  - {say: "rechtes Rollo auf 40 Prozent", do: [[right_blind, set_position, {position: 40}]]}
  - {say: "Mach den Fernseher aus", do: [[tv, turn_off]]}
  - {say: "Musik in der Küche leiser", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "Küchenlautsprecher Pause", do: [[kitchen_speaker, pause]]}
  - {say: "Schließ die Haustür ab", do: [[front_door, secure]]}
  - {say: "Garagentor zu", do: [[garage_door, close]]}
  - {say: "Starte den Staubsauger", do: [[vacuum, start]]}
  - {say: "Setz Milch auf die Einkaufsliste", do: [[shopping_list, add, {item: Milch}]]}
  - {say: "Springbrunnen und Außenlicht einschalten", do: [[fountain, turn_on], [porch_light, turn_on]]}
  - {say: "Ist die Haustür abgeschlossen?", look: [front_door]}
  - {say: "wie warm ist es draußen", look: [outside_temperature]}
  - {say: "Steht die Terrassentür noch offen?", look: [patio_door]}
  - {say: "ist die Waschmaschine schon fertig", look: [washer]}
  - {say: "Brennt in der Küche noch Licht?", look: [kitchen_light]}
  - {say: "Was steht auf der Einkaufsliste?", look: [shopping_list]}
  - {say: "Mach die Stehlampe nicht aus", nothing: true}
  - {say: "bitte nicht den Staubsauger starten", nothing: true}
  - {say: "Danke, das war's schon", nothing: true}
  - {say: "Gestern war der Fernseher den ganzen Tag an", nothing: true}
  - {say: "Schließ die Haustür auf", refuse: true}
  - {say: "Mach mal das Garagentor auf", refuse: true}
