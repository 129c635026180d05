# Model-written and model-labelled, without sight of the grammar. Temperatures are in F.
language: it
given: [[kitchen_speaker, play]]
rooms:
  bedroom: "camera da letto"
  hall: "ingresso"
  kitchen: "cucina"
  living room: "soggiorno"
  study: "studio"
  utility room: "lavanderia"
  outside: "esterno"
names:
  kitchen_light: "luce della cucina"
  floor_lamp: "piantana"
  reading_lamp: "lampada da lettura"
  porch_light: "luce del portico"
  bedroom_main_light: "luce della camera"
  study_main_light: "luce dello studio"
  ceiling_fan: "ventilatore"
  downstairs: "riscaldamento"
  heat_pump: "pompa di calore"
  coffee_maker: "macchina del caffè"
  left_blind: "tapparella sinistra"
  right_blind: "tapparella destra"
  tv: "TV"
  kitchen_speaker: "cassa della cucina"
  front_door: "porta d'ingresso"
  garage_door: "porta del garage"
  patio_door: "portafinestra"
  vacuum: "aspirapolvere"
  washer: "lavatrice"
  shopping_list: "lista della spesa"
  outside_temperature: "temperatura esterna"
  fountain: "fontana"
cases:
  - {say: "Accendi la luce in cucina", do: [[kitchen_light, turn_on]]}
  - {say: "spegni la piantana", do: [[floor_lamp, turn_off]]}
  - {say: "Mi accendi la lampada da lettura?", do: [[reading_lamp, turn_on]]}
  - {say: "puoi accendere la luce del portico per favore", do: [[porch_light, turn_on]]}
  - {say: "accendi la luce", room: study, do: [[study_main_light, turn_on]]}
  - {say: "Spegni tutte le luci del soggiorno", do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Non ci vedo, accendi la luce della camera", do: [[bedroom_main_light, turn_on]]}
  - {say: "Metti la piantana al 30%", do: [[floor_lamp, set_brightness, {brightness: 30}]]}
  - {say: "abbassa un po' la piantana", do: [[floor_lamp, set_brightness, {direction: down}]]}
  - {say: "luce dello studio al settanta per cento", do: [[study_main_light, set_brightness, {brightness: 70}]]}
  - {say: "Fai diventare blu la lampada da lettura", do: [[reading_lamp, set_colour, {colour: blue}]]}
  - {say: "fai partire il ventilatore", do: [[ceiling_fan, turn_on]]}
  - {say: "Ventilatore al massimo", do: [[ceiling_fan, set_speed, {speed: 100}]]}
  - {say: "Imposta il riscaldamento a 72 gradi", do: [[downstairs, set_temperature, {temperature: 72}]]}
  - {say: "ho freddo, alza il riscaldamento", do: [[downstairs, set_temperature, {direction: up}]]}
  - {say: "pompa di calore a 67", do: [[heat_pump, set_temperature, {temperature: 67}]]}
  - {say: "accendi la macchina del caffe", do: [[coffee_maker, turn_on]]}
  - {say: "Tira giù la tapparella sinistra", do: [[left_blind, close]]}
  - {say: "alza le tapparelle in soggiorno", do: [[left_blind, open], [right_blind, open]]}
  - {say: "Tapparella destra a metà", do: [[right_blind, set_position, {position: 50}]]}
  - {say: "Spegni la tele", do: [[tv, turn_off]]}
  - {say: "Abbassa il volume in cucina", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "metti in pausa la cassa della cucina", do: [[kitchen_speaker, pause]]}
  - {say: "Chiudi a chiave la porta d'ingresso", do: [[front_door, secure]]}
  - {say: "chiudi il garage", do: [[garage_door, close]]}
  - {say: "Rimanda l'aspirapolvere alla base", do: [[vacuum, dock]]}
  - {say: "Aggiungi pane alla lista della spesa", do: [[shopping_list, add, {item: pane}]]}
  - {say: "Accendi la fontana e la luce del portico", do: [[fountain, turn_on], [porch_light, turn_on]]}
  - {say: "La porta d'ingresso è chiusa a chiave?", look: [front_door]}
  - {say: "quanti gradi ci sono fuori", look: [outside_temperature]}
  - {say: "È aperta la portafinestra?", look: [patio_door]}
  - {say: "ha finito la lavatrice?", look: [washer]}
  - {say: "Ho lasciato accesa la luce della cucina?", look: [kitchen_light]}
  - {say: "Cosa c'è nella lista della spesa?", look: [shopping_list]}
  - {say: "Non spegnere la TV", nothing: true}
  - {say: "per favore non aprire le tapparelle", nothing: true}
  - {say: "Grazie mille, a dopo", nothing: true}
  - {say: "Ieri la fontana faceva un rumore strano", nothing: true}
  - {say: "Sblocca la porta d'ingresso", refuse: true}
  - {say: "aprimi il garage", refuse: true}
