# Every device of the demo's pretend home, for the tests and for scoring sentences.
name: Whole house
units: F
weekly_report: false
clock: 24h
home_assistant: {url: "http://localhost:8123"}
people: {alex: {role: owner}}
rooms:
  bedroom: {floor: upstairs}
  hall: {floor: ground floor}
  kitchen: {floor: ground floor}
  living room: {floor: ground floor, aliases: [lounge]}
  study: {floor: upstairs}
  utility room: {floor: ground floor}
devices:
  bedroom_humidity: {type: humidity, entity: sensor.bedroom_humidity, room: bedroom}
  ceiling_fan: {type: fan, entity: fan.ceiling, room: bedroom}
  heat_pump: {type: thermostat, entity: climate.heat_pump, room: bedroom}
  humidifier: {type: humidifier, entity: humidifier.bedroom, room: bedroom}
  bedroom_main_light: {type: light, entity: light.bedroom, name: Main light, room: bedroom}
  alarm: {type: alarm, entity: alarm_control_panel.alarm, room: hall}
  doorbell: {type: doorbell, entity: event.doorbell, room: hall}
  downstairs:
    type: thermostat
    entity: climate.downstairs
    room: hall
    name: downstairs thermostat
    aliases: [the heat]
  front_door: {type: lock, entity: lock.front_door, room: hall}
  hall_motion: {type: occupancy, entity: binary_sensor.hall_motion, room: hall}
  smoke_alarm: {type: smoke, entity: binary_sensor.smoke_alarm, room: hall}
  coffee_maker: {type: switch, entity: switch.coffee_maker, room: kitchen}
  fridge:
    type: fridge
    entity: sensor.fridge_temperature
    entities: {door: binary_sensor.fridge_door}
    room: kitchen
  gas_alarm: {type: gas, entity: binary_sensor.gas_alarm, room: kitchen}
  kitchen_light: {type: light, entity: light.kitchen, room: kitchen}
  kitchen_speaker: {type: speaker, entity: media_player.kitchen, room: kitchen}
  patio_door: {type: contact, entity: binary_sensor.patio_door, room: kitchen}
  shopping_list: {type: todo, entity: todo.shopping_list, room: kitchen}
  floor_lamp: {type: light, entity: light.floor_lamp, room: living room}
  left_blind: {type: shade, entity: cover.left_blind, room: living room}
  living_room_air: {type: air_quality, entity: sensor.living_room_air, room: living room}
  reading_lamp: {type: light, entity: light.reading_lamp, room: living room}
  right_blind: {type: shade, entity: cover.right_blind, room: living room}
  space_heater: {type: switch, entity: switch.space_heater, room: living room}
  tv: {type: tv, entity: media_player.tv, name: TV, room: living room}
  daylight: {type: light_level, entity: sensor.daylight, room: outside}
  fountain: {type: switch, entity: switch.fountain, room: outside}
  garage_door: {type: garage_door, entity: cover.garage, room: outside}
  outside_temperature: {type: temperature, entity: sensor.outside, room: outside}
  porch_light: {type: light, entity: light.porch, room: outside}
  side_gate: {type: gate, entity: cover.side_gate, room: outside}
  sprinklers: {type: valve, entity: valve.sprinklers, room: outside}
  study_main_light: {type: light, entity: light.study, name: Main light, room: study}
  study_satellite: {type: satellite, entity: assist_satellite.study, room: study}
  printer_ink: {type: sensor, entity: sensor.printer_ink, room: study}
  radio_blind: {type: shade, entity: cover.radio_blind, room: study}
  router: {type: network, entity: binary_sensor.router, room: study}
  tablet_battery: {type: battery, entity: sensor.tablet_battery, room: study}
  co_alarm:
    type: carbon_monoxide
    entity: binary_sensor.co_alarm
    name: CO alarm
    room: utility room
  house_energy: {type: energy, entity: sensor.house_energy, room: utility room}
  house_power: {type: power, entity: sensor.house_power, room: utility room}
  leak_sensor: {type: leak, entity: binary_sensor.leak, room: utility room}
  mower: {type: lawn_mower, entity: lawn_mower.mower, room: outside}
  vacuum: {type: vacuum, entity: vacuum.robot, room: utility room}
  washer:
    type: washer
    entity: sensor.washer_status
    entities: {remaining: sensor.washer_remaining, door: binary_sensor.washer_door}
    room: utility room
  water_heater: {type: water_heater, entity: water_heater.tank, room: utility room}
  suction: {type: select, entity: select.suction, room: utility room}
  soak_length: {type: number, entity: number.soak_length, room: outside}
  bird_scarer: {type: button, entity: button.bird_scarer, room: outside, hands_only: false}
  candlelight: {type: scene, entity: scene.candlelight, room: living room}
  wind_down: {type: script, entity: script.wind_down, hands_only: false}
  driveway_camera: {type: camera, entity: camera.driveway}
  family_calendar: {type: calendar, entity: calendar.family}
  robin: {type: presence, entity: person.robin, name: Robin}
  weather: {type: weather, entity: weather.home}
