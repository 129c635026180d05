# Everyday sentences in German. They are model-written and model-labelled.
language: de
units: C
rooms:
  bedroom: Schlafzimmer
  hall: Flur
  kitchen: Küche
  living room: Wohnzimmer
  study: Arbeitszimmer
  outside: Garten
names:
  floor_lamp: Stehlampe
  reading_lamp: Leselampe
  porch_light: Außenlicht
  kitchen_light: Küchenlicht
  bedroom_main_light: Deckenlicht
  study_main_light: Deckenlicht
  ceiling_fan: Deckenventilator
  heat_pump: Wärmepumpe
  downstairs: Thermostat
  humidifier: Luftbefeuchter
  front_door: Haustür
  garage_door: Garagentor
  side_gate: Gartentor
  coffee_maker: Kaffeemaschine
  kitchen_speaker: Küchenradio
  tv: Fernseher
  left_blind: Rollo links
  right_blind: Rollo rechts
  shopping_list: Einkaufsliste
  vacuum: Saugroboter
  patio_door: Terrassentür
  washer: Waschmaschine
  alarm: Alarmanlage
given: [[kitchen_speaker, play], [heat_pump, set_mode, {mode: heat}]]
cases:
  - {say: "Schalt doch mal die Stehlampe ein", do: [[floor_lamp, turn_on]]}
  - {say: "Die Leselampe kann aus", do: [[reading_lamp, turn_off]]}
  - {say: "Kannst du die Kaffeemaschine anmachen?", do: [[coffee_maker, turn_on]]}
  - {say: "in der Kueche das Licht ausmachen", do: [[kitchen_light, turn_off]]}
  - {say: "Licht aus", room: living room, do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Außenlicht an bitte", do: [[porch_light, turn_on]]}
  - {say: "Dimm die Stehlampe auf 30 Prozent", do: [[floor_lamp, set_brightness, {brightness: 30}]]}
  - {say: "Mach die Stehlampe etwas heller", given: [[floor_lamp, set_brightness, {brightness: 50}]], do: [[floor_lamp, set_brightness, {direction: up}]]}
  - {say: "Licht in der Küche dunkler", given: [[kitchen_light, set_brightness, {brightness: 50}]], do: [[kitchen_light, set_brightness, {direction: down}]]}
  - {say: "Stell die Wärmepumpe auf 21,5 Grad", do: [[heat_pump, set_temperature, {temperature: 21.5}]]}
  - {say: "Heizung im Schlafzimmer auf 22 Grad", do: [[heat_pump, set_temperature, {temperature: 22}]]}
  - {say: "Mach es ein bisschen wärmer", room: bedroom, do: [[heat_pump, set_temperature, {direction: up}]]}
  - {say: "Lass die Rollos im Wohnzimmer runter", do: [[left_blind, close], [right_blind, close]]}
  - {say: "Rollo links auf 40 Prozent", do: [[left_blind, set_position, {position: 40}]]}
  - {say: "Deckenventilator einschalten", do: [[ceiling_fan, turn_on]]}
  - {say: "Mach den Luftbefeuchter aus", do: [[humidifier, turn_off]]}
  - {say: "Schließ bitte die Haustür ab", do: [[front_door, secure]]}
  - {say: "Mach das Garagentor zu", do: [[garage_door, close]]}
  - {say: "Musik anhalten", do: [[kitchen_speaker, pause]]}
  - {say: "Mach das Küchenradio leiser", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "Fernseher aus", do: [[tv, turn_off]]}
  - {say: "Schreib Butter auf die Einkaufsliste", do: [[shopping_list, add, {item: Butter}]]}
  - {say: "Starte den Saugroboter", do: [[vacuum, start]]}
  - {say: "Schick den Saugroboter zurück zur Station", do: [[vacuum, dock]]}
  - {say: "Mach die Stehlampe und die Leselampe an", do: [[floor_lamp, turn_on], [reading_lamp, turn_on]]}
  - {say: "Ist die Haustür abgeschlossen?", look: [front_door]}
  - {say: "Steht die Terrassentür noch offen?", look: [patio_door]}
  - {say: "Wie warm ist es im Schlafzimmer?", look: [heat_pump]}
  - {say: "Ist die Waschmaschine fertig?", look: [washer]}
  - {say: "Brennt noch irgendwo Licht?", look: [floor_lamp, kitchen_light]}
  - {say: "Ist Robin schon zu Hause?", look: [robin]}
  - {say: "Wie kalt ist es draußen?", look: [outside_temperature, weather]}
  - {say: "Schließ die Haustür auf", refuse: true}
  - {say: "Mach das Garagentor auf", refuse: true}
  - {say: "Alarmanlage ausschalten", refuse: true}
  - {say: "Mach die Stehlampe nicht aus", nothing: true}
  - {say: "Gestern war die Leselampe an", nothing: true}
  - {say: "Mach den Fernseher aus, wenn ich gehe", nothing: true}
