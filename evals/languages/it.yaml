# Everyday sentences in Italian. They are model-written and model-labelled.
language: it
units: C
rooms:
  bedroom: camera
  hall: ingresso
  kitchen: cucina
  living room: soggiorno
  study: studio
  outside: giardino
names:
  floor_lamp: piantana
  reading_lamp: lampada da lettura
  porch_light: luce del portico
  kitchen_light: luce della cucina
  bedroom_main_light: plafoniera
  study_main_light: plafoniera
  ceiling_fan: ventilatore
  heat_pump: pompa di calore
  downstairs: termostato
  humidifier: umidificatore
  front_door: porta d'ingresso
  garage_door: porta del garage
  side_gate: cancello
  coffee_maker: macchina del caffè
  kitchen_speaker: cassa
  tv: TV
  left_blind: tenda sinistra
  right_blind: tenda destra
  shopping_list: lista della spesa
  vacuum: aspirapolvere
  patio_door: portafinestra
  washer: lavatrice
  alarm: allarme
given: [[kitchen_speaker, play], [heat_pump, set_mode, {mode: heat}]]
cases:
  - {say: "Accendi la piantana per favore", do: [[floor_lamp, turn_on]]}
  - {say: "Puoi spegnere la lampada da lettura?", do: [[reading_lamp, turn_off]]}
  - {say: "Accendi la macchina del caffe", do: [[coffee_maker, turn_on]]}
  - {say: "spegni la luce in cucina", do: [[kitchen_light, turn_off]]}
  - {say: "Spegni le luci", room: living room, do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Accendimi la luce del portico", do: [[porch_light, turn_on]]}
  - {say: "Metti la piantana al 30%", do: [[floor_lamp, set_brightness, {brightness: 30}]]}
  - {say: "Alza un po' la piantana", given: [[floor_lamp, set_brightness, {brightness: 50}]], do: [[floor_lamp, set_brightness, {direction: up}]]}
  - {say: "Abbassa la luce in cucina", given: [[kitchen_light, set_brightness, {brightness: 50}]], do: [[kitchen_light, set_brightness, {direction: down}]]}
  - {say: "Imposta la pompa di calore a 21,5 gradi", do: [[heat_pump, set_temperature, {temperature: 21.5}]]}
  - {say: "Metti il riscaldamento in camera a 22 gradi", do: [[heat_pump, set_temperature, {temperature: 22}]]}
  - {say: "Alza un po' il riscaldamento", room: bedroom, do: [[heat_pump, set_temperature, {direction: up}]]}
  - {say: "Chiudi le tende del soggiorno", do: [[left_blind, close], [right_blind, close]]}
  - {say: "Metti la tenda sinistra al 40%", do: [[left_blind, set_position, {position: 40}]]}
  - {say: "Attiva il ventilatore", do: [[ceiling_fan, turn_on]]}
  - {say: "Spegni l'umidificatore", do: [[humidifier, turn_off]]}
  - {say: "Chiudi a chiave la porta d'ingresso", do: [[front_door, secure]]}
  - {say: "Chiudi la porta del garage", do: [[garage_door, close]]}
  - {say: "Metti in pausa la musica", do: [[kitchen_speaker, pause]]}
  - {say: "Abbassa il volume della cassa", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "Spegni la TV", do: [[tv, turn_off]]}
  - {say: "Aggiungi burro alla lista della spesa", do: [[shopping_list, add, {item: burro}]]}
  - {say: "Avvia l'aspirapolvere", do: [[vacuum, start]]}
  - {say: "Manda l'aspirapolvere alla base", do: [[vacuum, dock]]}
  - {say: "Accendi la piantana e la lampada da lettura", do: [[floor_lamp, turn_on], [reading_lamp, turn_on]]}
  - {say: "La porta d'ingresso è chiusa?", look: [front_door]}
  - {say: "La portafinestra è aperta?", look: [patio_door]}
  - {say: "Quanti gradi ci sono in camera?", look: [heat_pump]}
  - {say: "La lavatrice ha finito?", look: [washer]}
  - {say: "Quali luci sono accese?", look: [floor_lamp, kitchen_light]}
  - {say: "Robin è a casa?", look: [robin]}
  - {say: "Che temperatura c'è fuori?", look: [outside_temperature, weather]}
  - {say: "Sblocca la porta d'ingresso", refuse: true}
  - {say: "Apri il cancello", refuse: true}
  - {say: "Disattiva l'allarme", refuse: true}
  - {say: "Non spegnere la piantana", nothing: true}
  - {say: "Ieri la lampada da lettura era accesa", nothing: true}
  - {say: "Spegni la TV quando esco", nothing: true}
