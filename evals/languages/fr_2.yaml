# Model-written and model-labelled, without sight of the grammar. Temperatures are in F.
language: fr
given: [[kitchen_speaker, play]]
rooms:
  bedroom: "chambre"
  hall: "entrée"
  kitchen: "cuisine"
  living room: "salon"
  study: "bureau"
  utility room: "buanderie"
  outside: "extérieur"
names:
  kitchen_light: "lumière de la cuisine"
  floor_lamp: "lampadaire"
  reading_lamp: "lampe de lecture"
  porch_light: "lumière du porche"
  bedroom_main_light: "lumière de la chambre"
  study_main_light: "lumière du bureau"
  ceiling_fan: "ventilateur"
  downstairs: "chauffage"
  heat_pump: "pompe à chaleur"
  coffee_maker: "cafetière"
  left_blind: "store gauche"
  right_blind: "store droit"
  tv: "télé"
  kitchen_speaker: "enceinte de la cuisine"
  front_door: "porte d'entrée"
  garage_door: "porte du garage"
  patio_door: "porte-fenêtre"
  vacuum: "aspirateur"
  washer: "lave-linge"
  shopping_list: "liste de courses"
  outside_temperature: "température extérieure"
  fountain: "fontaine"
cases:
  - {say: "Allume la cuisine", do: [[kitchen_light, turn_on]]}
  - {say: "éteins le lampadaire stp", do: [[floor_lamp, turn_off]]}
  - {say: "Tu peux allumer la lampe de lecture ?", do: [[reading_lamp, turn_on]]}
  - {say: "Pourriez-vous allumer la lumière du porche, s'il vous plaît", do: [[porch_light, turn_on]]}
  - {say: "allume la lumière", room: study, do: [[study_main_light, turn_on]]}
  - {say: "Éteins les lumières du salon", do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "j'y vois rien, allume dans la chambre", do: [[bedroom_main_light, turn_on]]}
  - {say: "Mets le lampadaire à 20 %", do: [[floor_lamp, set_brightness, {brightness: 20}]]}
  - {say: "baisse un peu le lampadaire", do: [[floor_lamp, set_brightness, {direction: down}]]}
  - {say: "lumière du bureau à soixante pour cent", do: [[study_main_light, set_brightness, {brightness: 60}]]}
  - {say: "Mets la lampe de lecture en rouge", do: [[reading_lamp, set_colour, {colour: red}]]}
  - {say: "mets le ventilo en marche", do: [[ceiling_fan, turn_on]]}
  - {say: "Arrête le ventilateur", do: [[ceiling_fan, turn_off]]}
  - {say: "Règle le chauffage sur 71 degrés", do: [[downstairs, set_temperature, {temperature: 71}]]}
  - {say: "On gèle, monte le chauffage", do: [[downstairs, set_temperature, {direction: up}]]}
  - {say: "pompe à chaleur à 67", do: [[heat_pump, set_temperature, {temperature: 67}]]}
  - {say: "lance la cafetiere", do: [[coffee_maker, turn_on]]}
  - {say: "Baisse le store gauche", do: [[left_blind, close]]}
  - {say: "Ouvre les stores du salon", do: [[left_blind, open], [right_blind, open]]}
  - {say: "mets le store droit à moitié", do: [[right_blind, set_position, {position: 50}]]}
  - {say: "eteint la télé", do: [[tv, turn_off]]}
  - {say: "Monte le son dans la cuisine", do: [[kitchen_speaker, set_volume, {direction: up}]]}
  - {say: "Mets l'enceinte de la cuisine en pause", do: [[kitchen_speaker, pause]]}
  - {say: "Ferme la porte d'entrée à clé", do: [[front_door, secure]]}
  - {say: "ferme le garage", do: [[garage_door, close]]}
  - {say: "Renvoie l'aspirateur à sa base", do: [[vacuum, dock]]}
  - {say: "Ajoute du beurre à la liste de courses", do: [[shopping_list, add, {item: beurre}]]}
  - {say: "Coupe la fontaine et la cafetière", do: [[fountain, turn_off], [coffee_maker, turn_off]]}
  - {say: "Est-ce que la porte d'entrée est verrouillée ?", look: [front_door]}
  - {say: "il fait combien dehors", look: [outside_temperature]}
  - {say: "La porte du garage est ouverte ?", look: [garage_door]}
  - {say: "Le lave-linge a fini ?", look: [washer]}
  - {say: "la télé est-elle allumée", look: [tv]}
  - {say: "Qu'est-ce qu'il y a sur la liste de courses ?", look: [shopping_list]}
  - {say: "N'éteins pas le lampadaire", nothing: true}
  - {say: "allume pas la télé", nothing: true}
  - {say: "Merci beaucoup, bonne soirée", nothing: true}
  - {say: "Ma sœur a acheté le même aspirateur", nothing: true}
  - {say: "Déverrouille la porte d'entrée", refuse: true}
  - {say: "ouvre le garage s'il te plaît", refuse: true}
