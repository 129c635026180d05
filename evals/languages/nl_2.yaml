# Model-written and model-labelled, without sight of the grammar. Temperatures are in F.
language: nl
given: [[kitchen_speaker, play]]
rooms:
  bedroom: "slaapkamer"
  hall: "hal"
  kitchen: "keuken"
  living room: "woonkamer"
  study: "werkkamer"
  utility room: "bijkeuken"
  outside: "buiten"
names:
  kitchen_light: "keukenlamp"
  floor_lamp: "staande lamp"
  reading_lamp: "leeslamp"
  porch_light: "buitenlamp"
  bedroom_main_light: "slaapkamerlamp"
  study_main_light: "werkkamerlamp"
  ceiling_fan: "plafondventilator"
  downstairs: "verwarming"
  heat_pump: "warmtepomp"
  coffee_maker: "koffiezetapparaat"
  left_blind: "linker rolgordijn"
  right_blind: "rechter rolgordijn"
  tv: "tv"
  kitchen_speaker: "keukenspeaker"
  front_door: "voordeur"
  garage_door: "garagedeur"
  patio_door: "terrasdeur"
  vacuum: "stofzuiger"
  washer: "wasmachine"
  shopping_list: "boodschappenlijst"
  outside_temperature: "buitentemperatuur"
  fountain: "fontein"
cases:
  - {say: "Doe het licht in de keuken aan", do: [[kitchen_light, turn_on]]}
  - {say: "staande lamp uit", do: [[floor_lamp, turn_off]]}
  - {say: "Wil je de leeslamp even aandoen?", do: [[reading_lamp, turn_on]]}
  - {say: "zet de buitenlamp maar aan", do: [[porch_light, turn_on]]}
  - {say: "licht aan", room: bedroom, do: [[bedroom_main_light, turn_on]]}
  - {say: "Alle lampen in de woonkamer uit", do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Ik zie niks, doe het licht aan in de werkkamer", do: [[study_main_light, turn_on]]}
  - {say: "Dim de staande lamp naar 35 procent", do: [[floor_lamp, set_brightness, {brightness: 35}]]}
  - {say: "mag de staande lamp wat feller", do: [[floor_lamp, set_brightness, {direction: up}]]}
  - {say: "keukenlamp op tachtig procent", do: [[kitchen_light, set_brightness, {brightness: 80}]]}
  - {say: "Maak de leeslamp paars", do: [[reading_lamp, set_colour, {colour: purple}]]}
  - {say: "ventilator aan", do: [[ceiling_fan, turn_on]]}
  - {say: "Zet de plafondventilator op 50%", do: [[ceiling_fan, set_speed, {speed: 50}]]}
  - {say: "Zet de verwarming op 70 graden", do: [[downstairs, set_temperature, {temperature: 70}]]}
  - {say: "het is hier warm, zet de verwarming wat lager", do: [[downstairs, set_temperature, {direction: down}]]}
  - {say: "warmtepomp op 66 graag", do: [[heat_pump, set_temperature, {temperature: 66}]]}
  - {say: "zet het koffiezetaparaat aan", do: [[coffee_maker, turn_on]]}
  - {say: "Doe het linker rolgordijn dicht", do: [[left_blind, close]]}
  - {say: "rolgordijnen in de woonkamer omhoog", do: [[left_blind, open], [right_blind, open]]}
  - {say: "Rechter rolgordijn half open", do: [[right_blind, set_position, {position: 50}]]}
  - {say: "Kun je de tv uitzetten alsjeblieft", do: [[tv, turn_off]]}
  - {say: "Zet de keukenspeaker wat harder", do: [[kitchen_speaker, set_volume, {direction: up}]]}
  - {say: "pauzeer de muziek in de keuken", do: [[kitchen_speaker, pause]]}
  - {say: "Doe de voordeur op slot", do: [[front_door, secure]]}
  - {say: "sluit de garagedeur", do: [[garage_door, close]]}
  - {say: "Start de stofzuiger", do: [[vacuum, start]]}
  - {say: "Zet kaas op het boodschappenlijstje", do: [[shopping_list, add, {item: kaas}]]}
  - {say: "Zet de fontein en de buitenlamp uit", do: [[fountain, turn_off], [porch_light, turn_off]]}
  - {say: "Zit de voordeur op slot?", look: [front_door]}
  - {say: "hoe koud is het buiten", look: [outside_temperature]}
  - {say: "Staat de terrasdeur nog open?", look: [patio_door]}
  - {say: "is de wasmachine al klaar", look: [washer]}
  - {say: "Op hoeveel staat de verwarming?", look: [downstairs]}
  - {say: "Wat staat er op de boodschappenlijst?", look: [shopping_list]}
  - {say: "Doe de leeslamp niet uit", nothing: true}
  - {say: "de stofzuiger hoeft niet aan", nothing: true}
  - {say: "Dankjewel, top", nothing: true}
  - {say: "De buren hebben ook zo'n fontein", nothing: true}
  - {say: "Haal de voordeur van het slot", refuse: true}
  - {say: "doe de garagedeur even open", refuse: true}
