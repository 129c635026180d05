# Everyday sentences in Dutch. They are model-written and model-labelled.
language: nl
units: C
rooms:
  bedroom: slaapkamer
  hall: hal
  kitchen: keuken
  living room: woonkamer
  study: werkkamer
  outside: tuin
names:
  floor_lamp: staande lamp
  reading_lamp: leeslamp
  porch_light: buitenlamp
  kitchen_light: keukenlamp
  bedroom_main_light: plafondlamp
  study_main_light: plafondlamp
  ceiling_fan: ventilator
  heat_pump: warmtepomp
  downstairs: thermostaat
  humidifier: luchtbevochtiger
  front_door: voordeur
  garage_door: garagedeur
  side_gate: tuinhek
  coffee_maker: koffiezetapparaat
  kitchen_speaker: keukenspeaker
  tv: tv
  left_blind: rolgordijn links
  right_blind: rolgordijn rechts
  shopping_list: boodschappenlijst
  vacuum: stofzuiger
  patio_door: terrasdeur
  washer: wasmachine
  alarm: alarm
given: [[kitchen_speaker, play], [heat_pump, set_mode, {mode: heat}]]
cases:
  - {say: "Doe de staande lamp even aan", do: [[floor_lamp, turn_on]]}
  - {say: "De leeslamp mag uit", do: [[reading_lamp, turn_off]]}
  - {say: "Kun je het koffiezetapparaat aanzetten?", do: [[coffee_maker, turn_on]]}
  - {say: "licht uit in de keuken", do: [[kitchen_light, turn_off]]}
  - {say: "Lampen uit", room: living room, do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Buitenlamp aan graag", do: [[porch_light, turn_on]]}
  - {say: "Dim de staande lamp naar 30 procent", do: [[floor_lamp, set_brightness, {brightness: 30}]]}
  - {say: "Zet de staande lamp wat feller", given: [[floor_lamp, set_brightness, {brightness: 50}]], do: [[floor_lamp, set_brightness, {direction: up}]]}
  - {say: "Dim het licht in de keuken", given: [[kitchen_light, set_brightness, {brightness: 50}]], do: [[kitchen_light, set_brightness, {direction: down}]]}
  - {say: "Zet de warmtepomp op 21,5 graden", do: [[heat_pump, set_temperature, {temperature: 21.5}]]}
  - {say: "Verwarming in de slaapkamer op 22", do: [[heat_pump, set_temperature, {temperature: 22}]]}
  - {say: "Zet de verwarming wat hoger", room: bedroom, do: [[heat_pump, set_temperature, {direction: up}]]}
  - {say: "Doe de rolgordijnen in de woonkamer dicht", do: [[left_blind, close], [right_blind, close]]}
  - {say: "Zet rolgordijn links op 40%", do: [[left_blind, set_position, {position: 40}]]}
  - {say: "Zet de ventilator aan", do: [[ceiling_fan, turn_on]]}
  - {say: "Luchtbevochtiger uitzetten", do: [[humidifier, turn_off]]}
  - {say: "Doe de voordeur op slot", do: [[front_door, secure]]}
  - {say: "Sluit de garagedeur", do: [[garage_door, close]]}
  - {say: "Pauzeer de muziek", do: [[kitchen_speaker, pause]]}
  - {say: "Zet de keukenspeaker zachter", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "Tv uit", do: [[tv, turn_off]]}
  - {say: "Zet boter op de boodschappenlijst", do: [[shopping_list, add, {item: boter}]]}
  - {say: "Start de stofzuiger", do: [[vacuum, start]]}
  - {say: "Stuur de stofzuiger terug naar zijn station", do: [[vacuum, dock]]}
  - {say: "Doe de staande lamp en de leeslamp aan", do: [[floor_lamp, turn_on], [reading_lamp, turn_on]]}
  - {say: "Zit de voordeur op slot?", look: [front_door]}
  - {say: "Staat de terrasdeur nog open?", look: [patio_door]}
  - {say: "Hoe warm is het in de slaapkamer?", look: [heat_pump]}
  - {say: "Is de wasmachine al klaar?", look: [washer]}
  - {say: "Welke lampen staan aan?", look: [floor_lamp, kitchen_light]}
  - {say: "Is Robin al thuis?", look: [robin]}
  - {say: "Hoe koud is het buiten?", look: [outside_temperature, weather]}
  - {say: "Haal de voordeur van het slot", refuse: true}
  - {say: "Doe de garagedeur open", refuse: true}
  - {say: "Zet het alarm uit", refuse: true}
  - {say: "Doe de staande lamp niet uit", nothing: true}
  - {say: "Gisteren was de leeslamp aan", nothing: true}
  - {say: "Zet de tv uit als ik wegga", nothing: true}
