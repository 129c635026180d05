# A few of the pretend home's devices, so that a model on a slow machine has little to read.
name: Small house
units: F
weekly_report: false
clock: 24h
home_assistant: {url: "http://localhost:8123"}
people: {alex: {role: owner}}
devices:
  coffee_maker: {type: switch, entity: switch.coffee_maker, room: kitchen}
  downstairs: {type: thermostat, entity: climate.downstairs, name: Thermostat, room: hall}
  floor_lamp: {type: light, entity: light.floor_lamp, room: living room}
  front_door: {type: lock, entity: lock.front_door, room: hall}
  kitchen_light: {type: light, entity: light.kitchen, room: kitchen}
  reading_lamp: {type: light, entity: light.reading_lamp, room: living room}
