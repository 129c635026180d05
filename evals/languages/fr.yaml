# Everyday sentences in French. They are model-written and model-labelled.
language: fr
units: C
rooms:
  bedroom: chambre
  hall: entrée
  kitchen: cuisine
  living room: salon
  study: bureau
  outside: jardin
names:
  floor_lamp: lampadaire
  reading_lamp: liseuse
  porch_light: lumière du porche
  kitchen_light: lumière de la cuisine
  bedroom_main_light: plafonnier
  study_main_light: plafonnier
  ceiling_fan: ventilateur
  heat_pump: pompe à chaleur
  downstairs: thermostat
  humidifier: humidificateur
  front_door: porte d'entrée
  garage_door: porte du garage
  side_gate: portail
  coffee_maker: cafetière
  kitchen_speaker: enceinte
  tv: télé
  left_blind: store gauche
  right_blind: store droit
  shopping_list: liste de courses
  vacuum: aspirateur
  patio_door: porte-fenêtre
  washer: lave-linge
  alarm: alarme
given: [[kitchen_speaker, play], [heat_pump, set_mode, {mode: heat}]]
cases:
  - {say: "Allume le lampadaire s'il te plaît", do: [[floor_lamp, turn_on]]}
  - {say: "Tu peux éteindre la liseuse ?", do: [[reading_lamp, turn_off]]}
  - {say: "Mets la cafetière en marche", do: [[coffee_maker, turn_on]]}
  - {say: "eteins la lumiere dans la cuisine", do: [[kitchen_light, turn_off]]}
  - {say: "Éteins les lumières", room: living room, do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Allume-moi la lumière du porche", do: [[porch_light, turn_on]]}
  - {say: "Mets le lampadaire à 30 %", do: [[floor_lamp, set_brightness, {brightness: 30}]]}
  - {say: "Augmente un peu le lampadaire", given: [[floor_lamp, set_brightness, {brightness: 50}]], do: [[floor_lamp, set_brightness, {direction: up}]]}
  - {say: "Baisse la lumière dans la cuisine", given: [[kitchen_light, set_brightness, {brightness: 50}]], do: [[kitchen_light, set_brightness, {direction: down}]]}
  - {say: "Règle la pompe à chaleur sur 21,5 degrés", do: [[heat_pump, set_temperature, {temperature: 21.5}]]}
  - {say: "Mets le chauffage à 22 dans la chambre", do: [[heat_pump, set_temperature, {temperature: 22}]]}
  - {say: "Monte un peu le chauffage", room: bedroom, do: [[heat_pump, set_temperature, {direction: up}]]}
  - {say: "Ferme les stores du salon", do: [[left_blind, close], [right_blind, close]]}
  - {say: "Mets le store gauche à 40 %", do: [[left_blind, set_position, {position: 40}]]}
  - {say: "Démarre le ventilateur", do: [[ceiling_fan, turn_on]]}
  - {say: "Arrête l'humidificateur", do: [[humidifier, turn_off]]}
  - {say: "Ferme la porte d'entrée à clé", do: [[front_door, secure]]}
  - {say: "Ferme la porte du garage", do: [[garage_door, close]]}
  - {say: "Mets la musique en pause", do: [[kitchen_speaker, pause]]}
  - {say: "Baisse le son de l'enceinte", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "Éteins la télé", do: [[tv, turn_off]]}
  - {say: "Ajoute beurre à la liste de courses", do: [[shopping_list, add, {item: beurre}]]}
  - {say: "Lance l'aspirateur", do: [[vacuum, start]]}
  - {say: "Renvoie l'aspirateur à sa base", do: [[vacuum, dock]]}
  - {say: "Allume le lampadaire et la liseuse", do: [[floor_lamp, turn_on], [reading_lamp, turn_on]]}
  - {say: "La porte d'entrée est-elle verrouillée ?", look: [front_door]}
  - {say: "Est-ce que la porte-fenêtre est ouverte ?", look: [patio_door]}
  - {say: "Il fait combien dans la chambre ?", look: [heat_pump]}
  - {say: "Le lave-linge a fini ?", look: [washer]}
  - {say: "Quelles lumières sont allumées ?", look: [floor_lamp, kitchen_light]}
  - {say: "Robin est à la maison ?", look: [robin]}
  - {say: "Quelle température fait-il dehors ?", look: [outside_temperature, weather]}
  - {say: "Déverrouille la porte d'entrée", refuse: true}
  - {say: "Ouvre le portail", refuse: true}
  - {say: "Désactive l'alarme", refuse: true}
  - {say: "N'éteins pas le lampadaire", nothing: true}
  - {say: "Hier la liseuse était allumée", nothing: true}
  - {say: "Éteins la télé quand je pars", nothing: true}
