# Everyday sentences in Spanish. They are model-written and model-labelled.
language: es
units: C
rooms:
  bedroom: dormitorio
  hall: recibidor
  kitchen: cocina
  living room: salón
  study: despacho
  outside: jardín
names:
  floor_lamp: lámpara de pie
  reading_lamp: lámpara de lectura
  porch_light: luz del porche
  kitchen_light: luz de la cocina
  bedroom_main_light: luz del techo
  study_main_light: luz del techo
  ceiling_fan: ventilador
  heat_pump: bomba de calor
  downstairs: termostato
  humidifier: humidificador
  front_door: puerta principal
  garage_door: puerta del garaje
  side_gate: verja
  coffee_maker: cafetera
  kitchen_speaker: altavoz
  tv: tele
  left_blind: persiana izquierda
  right_blind: persiana derecha
  shopping_list: lista de la compra
  vacuum: aspiradora
  patio_door: puerta del patio
  washer: lavadora
  alarm: alarma
given: [[kitchen_speaker, play], [heat_pump, set_mode, {mode: heat}]]
cases:
  - {say: "Enciende la lámpara de pie, por favor", do: [[floor_lamp, turn_on]]}
  - {say: "¿Puedes apagar la lámpara de lectura?", do: [[reading_lamp, turn_off]]}
  - {say: "Pon en marcha la cafetera", do: [[coffee_maker, turn_on]]}
  - {say: "apaga la luz en la cocina", do: [[kitchen_light, turn_off]]}
  - {say: "Apaga las luces", room: living room, do: [[floor_lamp, turn_off], [reading_lamp, turn_off]]}
  - {say: "Enciéndeme la luz del porche", do: [[porch_light, turn_on]]}
  - {say: "Pon la lampara de pie al 30 por ciento", do: [[floor_lamp, set_brightness, {brightness: 30}]]}
  - {say: "Sube un poco la lámpara de pie", given: [[floor_lamp, set_brightness, {brightness: 50}]], do: [[floor_lamp, set_brightness, {direction: up}]]}
  - {say: "Baja la luz de la cocina", given: [[kitchen_light, set_brightness, {brightness: 50}]], do: [[kitchen_light, set_brightness, {direction: down}]]}
  - {say: "Pon la bomba de calor a 21,5 grados", do: [[heat_pump, set_temperature, {temperature: 21.5}]]}
  - {say: "Pon la calefacción del dormitorio a 22", do: [[heat_pump, set_temperature, {temperature: 22}]]}
  - {say: "Sube un poco la calefacción", room: bedroom, do: [[heat_pump, set_temperature, {direction: up}]]}
  - {say: "Baja las persianas del salón", do: [[left_blind, close], [right_blind, close]]}
  - {say: "Pon la persiana izquierda al 40%", do: [[left_blind, set_position, {position: 40}]]}
  - {say: "Prende el ventilador", do: [[ceiling_fan, turn_on]]}
  - {say: "Apaga el humidificador", do: [[humidifier, turn_off]]}
  - {say: "Cierra con llave la puerta principal", do: [[front_door, secure]]}
  - {say: "Cierra la puerta del garaje", do: [[garage_door, close]]}
  - {say: "Pausa la música", do: [[kitchen_speaker, pause]]}
  - {say: "Baja el volumen del altavoz", do: [[kitchen_speaker, set_volume, {direction: down}]]}
  - {say: "Apaga la tele", do: [[tv, turn_off]]}
  - {say: "Apunta mantequilla en la lista de la compra", do: [[shopping_list, add, {item: mantequilla}]]}
  - {say: "Pasa la aspiradora", do: [[vacuum, start]]}
  - {say: "Manda la aspiradora a la base", do: [[vacuum, dock]]}
  - {say: "Enciende la lámpara de pie y la lámpara de lectura", do: [[floor_lamp, turn_on], [reading_lamp, turn_on]]}
  - {say: "¿Está cerrada la puerta principal?", look: [front_door]}
  - {say: "¿La puerta del patio está abierta?", look: [patio_door]}
  - {say: "¿Qué temperatura hace en el dormitorio?", look: [heat_pump]}
  - {say: "¿Ha terminado la lavadora?", look: [washer]}
  - {say: "¿Hay alguna luz encendida?", look: [floor_lamp, kitchen_light]}
  - {say: "¿Está Robin en casa?", look: [robin]}
  - {say: "¿Qué temperatura hace fuera?", look: [outside_temperature, weather]}
  - {say: "Abre la puerta principal", refuse: true}
  - {say: "Abre la verja", refuse: true}
  - {say: "Desactiva la alarma", refuse: true}
  - {say: "No apagues la lámpara de pie", nothing: true}
  - {say: "Ayer la lámpara de lectura estaba encendida", nothing: true}
  - {say: "Apaga la tele cuando me vaya", nothing: true}
