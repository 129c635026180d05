# Model-written and model-labelled, without sight of the grammar. Temperatures are in F.
language: es
given: [[kitchen_speaker, play]]
rooms:
  bedroom: "dormitorio"
  hall: "recibidor"
  kitchen: "cocina"
  living room: "salón"
  study: "despacho"
  utility room: "lavadero"
  outside: "exterior"
names:
  kitchen_light: "luz de la cocina"
  floor_lamp: "lámpara de pie"
  reading_lamp: "lámpara de lectura"
  porch_light: "luz del porche"
  bedroom_main_light: "luz del dormitorio"
  study_main_light: "luz del despacho"
  ceiling_fan: "ventilador"
  downstairs: "calefacción"
  heat_pump: "bomba de calor"
  coffee_maker: "cafetera"
  left_blind: "persiana izquierda"
  right_blind: "persiana derecha"
  tv: "tele"
  kitchen_speaker: "altavoz de la cocina"
  front_door: "puerta principal"
  garage_door: "puerta del garaje"
  patio_door: "puerta del patio"
  vacuum: "aspiradora"
  washer: "lavadora"
  shopping_list: "lista de la compra"
  outside_temperature: "temperatura exterior"
  fountain: "fuente"
cases:
  - {say: "Enciende la luz de la cocina", do: [[kitchen_light, turn_on]]}
  - {say: "apaga la lampara de pie", do: [[floor_lamp, turn_off]]}
  - {say: "¿Me enciendes la lámpara de lectura?", do: [[reading_lamp, turn_on]]}
  - {say: "prende la luz del porche porfa", do: [[porch_light, turn_on]]}
  - {say: "apaga la luz", room: kitchen, do: [[kitchen_light, turn_off]]}
  - {say: "Apaga todas las luces del salón", do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "No veo nada, enciende la luz del despacho", do: [[study_main_light, turn_on]]}
  - {say: "Pon la lámpara de pie al 25 %", do: [[floor_lamp, set_brightness, {brightness: 25}]]}
  - {say: "baja un poco la lámpara de pie", do: [[floor_lamp, set_brightness, {direction: down}]]}
  - {say: "luz del dormitorio al cuarenta por ciento", do: [[bedroom_main_light, set_brightness, {brightness: 40}]]}
  - {say: "Pon la lámpara de lectura en verde", do: [[reading_lamp, set_colour, {colour: green}]]}
  - {say: "pon el ventilador", do: [[ceiling_fan, turn_on]]}
  - {say: "Ventilador al máximo", do: [[ceiling_fan, set_speed, {speed: 100}]]}
  - {say: "Pon la calefacción a 73 grados", do: [[downstairs, set_temperature, {temperature: 73}]]}
  - {say: "qué frío, sube la calefacción", do: [[downstairs, set_temperature, {direction: up}]]}
  - {say: "bomba de calor a 65", do: [[heat_pump, set_temperature, {temperature: 65}]]}
  - {say: "¿Puedes encender la cafetera, por favor?", do: [[coffee_maker, turn_on]]}
  - {say: "Baja la persiana derecha", do: [[right_blind, close]]}
  - {say: "sube las persianas del salón", do: [[left_blind, open], [right_blind, open]]}
  - {say: "Deja la persiana izquierda a la mitad", do: [[left_blind, set_position, {position: 50}]]}
  - {say: "quita la tele", do: [[tv, turn_off]]}
  - {say: "Baja el volumen del altavoz de la cocina", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "pausa la música de la cocina", do: [[kitchen_speaker, pause]]}
  - {say: "Cierra con llave la puerta principal", do: [[front_door, secure]]}
  - {say: "cierra el garaje", do: [[garage_door, close]]}
  - {say: "Pasa la aspiradora", do: [[vacuum, start]]}
  - {say: "Apunta huevos en la lista de la compra", do: [[shopping_list, add, {item: huevos}]]}
  - {say: "Enciende la fuente y la luz del porche", do: [[fountain, turn_on], [porch_light, turn_on]]}
  - {say: "¿Está cerrada la puerta del garaje?", look: [garage_door]}
  - {say: "que temperatura hace fuera", look: [outside_temperature]}
  - {say: "¿Me he dejado abierta la puerta del patio?", look: [patio_door]}
  - {say: "¿Cuánto le queda a la lavadora?", look: [washer]}
  - {say: "¿A cuánto está la calefacción?", look: [downstairs]}
  - {say: "está encendida la cafetera?", look: [coffee_maker]}
  - {say: "No apagues la tele", nothing: true}
  - {say: "no subas las persianas todavía", nothing: true}
  - {say: "Gracias, eres un sol", nothing: true}
  - {say: "Ayer mi madre se dejó la cafetera encendida", nothing: true}
  - {say: "Desbloquea la puerta principal", refuse: true}
  - {say: "ábreme la puerta del garaje", refuse: true}
