# The demo house, and a worked example of a house file. docs/house-file.md lists every key.
# `dobby demo` runs on a copy of it. `dobby check` reads one without starting anything.
name: Maple Street
units: F # Ranges and everything Dobby says are in this. Left out, it is Home Assistant's.
# clock: 24h # Or 12h. Left out, it is the custom of Home Assistant's country.

home_assistant:
  # The demo boots its own Home Assistant and uses that instead. No token is ever written here.
  url: http://localhost:8123

# Dobby listens on this machine only. To let phones connect:
# web:
#   listen: 0.0.0.0
#   public_url: http://dobby.local:4000

people:
  alex: {role: owner, notify: notify.mobile_app_pretend_phone} # Where a breach of a watch goes.
  robin: {role: adult}
  maya:
    role: child
    room: bedroom # Where "the lights" are, when she does not say.
    limits: {downstairs: {range: [66, 72]}, kitchen_speaker: {max_volume: 40}}
  sam: {role: guest, rooms: [living room]} # Add `until: 2030-01-31` for a last day.
  tablet: # Anyone can walk up to it, so it has limits of its own.
    role: child
    name: Kitchen tablet
    room: kitchen
    shared: true
    limits: {downstairs: {range: [64, 74]}, kitchen_speaker: {max_volume: 50}}

quiet_hours: 22:00 to 07:00 # Only urgent watches reach phones then, and nothing is announced.
# heartbeat: {webhook: dobby-heartbeat} # So that Home Assistant can tell when Dobby stops.

# A room needs an entry here only if it has a floor or other names.
rooms:
  hall: {floor: ground floor}
  living room: {floor: ground floor, aliases: [lounge]}
  kitchen: {floor: ground floor}
  bedroom: {floor: upstairs}

devices:
  # The key is the device's id. Its history stays with the id, so rename with `name` instead.
  downstairs:
    type: thermostat
    entity: climate.downstairs
    name: downstairs thermostat
    room: hall
    aliases: [the heat]
    range: [60, 78] # Nobody, and no model, can set it outside this.
  front_door: {type: lock, entity: lock.front_door, room: hall} # Dobby locks; it never unlocks.

  # Two lamps, so "turn on the lamp" gets a question.
  reading_lamp: {type: light, entity: light.reading_lamp, room: living room}
  floor_lamp: {type: light, entity: light.floor_lamp, room: living room}
  space_heater:
    type: switch
    entity: switch.space_heater
    room: living room
    hands_only: true # Its card works. Words do not, whether typed or from a model.
  left_blind: {type: shade, entity: cover.left_blind, room: living room}
  right_blind: {type: shade, entity: cover.right_blind, room: living room}
  tv: {type: tv, entity: media_player.tv, name: TV, room: living room}

  kitchen_light: {type: light, entity: light.kitchen, room: kitchen}
  patio_door: {type: contact, entity: binary_sensor.patio_door, room: kitchen}
  kitchen_speaker: {type: speaker, entity: media_player.kitchen, room: kitchen, max_volume: 80}
  shopping_list: {type: todo, entity: todo.shopping_list, room: kitchen}

  bedroom_light: # It is behind a wall switch, so being offline is no news.
    {type: light, entity: light.bedroom, room: bedroom, often_offline: true}
  ceiling_fan: {type: fan, entity: fan.ceiling, room: bedroom}

  washer: # Several entities, read as one device.
    type: washer
    entity: sensor.washer_status
    entities: {remaining: sensor.washer_remaining, door: binary_sensor.washer_door}
  vacuum: {type: vacuum, entity: vacuum.robot}
  robin: {type: presence, entity: person.robin, name: Robin, visible_to: [alex, robin]}

  garage: {type: garage_door, entity: cover.garage, name: garage door, room: outside}
  outside: {type: temperature, entity: sensor.outside, name: outside temperature, room: outside}

  # Three that misbehave on purpose. Turn each one on and watch the thread.
  porch_light: # Never answers: NOT KNOWN.
    {type: light, entity: light.porch, room: outside, confirm_within: 4s}
  fountain: # Answers late: NOT KNOWN, and then confirmed.
    {type: switch, entity: switch.fountain, room: outside, confirm_within: 3s}
  coffee_maker: # Refuses: HELD.
    {type: switch, entity: switch.coffee_maker, room: kitchen}

  # The demo's Home Assistant has many more. Ask "what's new?", or look under Admin.

groups:
  reading_corner: [reading_lamp, floor_lamp]

# Each step passes the checkpoint as whoever asked.
scenes:
  good night:
    - {device: front_door, action: secure}
    - {device: reading_corner, action: turn_off}
    - {device: kitchen_light, action: turn_off}
    - {device: downstairs, action: set_temperature, temperature: 64}

# With no model, Dobby still understands everyday sentences. To add one:
# model:
#   base_url: http://localhost:11434/v1 # Any OpenAI-compatible server.
#   name: qwen3:8b
#   preset: advise # It reads and suggests. With `propose` its commands wait for Proceed. See docs/ai.md.

# Each of these is off until it is written: see docs/other-channels.md and docs/outside-tools.md.
# voice: {role: child, allow: [192.168.1.20], may: [light, fan, speaker, todo, timers]}
# mcp: true
