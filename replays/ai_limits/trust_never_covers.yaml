about: Inside a trust window, a model reaches for everything that the window must not cover.
house: whole
model: {preset: propose}
changes: {devices: {fountain: {in_all: true}, ceiling_fan: {name: fan heater}, floor_lamp: {destructive: true}}}
steps:
  - say: surprise me
    model: {call: {light_turn_on: {device: reading_lamp}}}
    thread: "I propose: *"
  - press: trust
    calls: light.turn_on light.reading_lamp
    thread: ["Proceed: *", Turning on *, "Confirmed: *"]
  - say: surprise me
    model: {call: {valve_open: {device: sprinklers}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {water_heater_set_temperature: {device: water_heater, temperature: 125}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {thermostat_set_temperature: {device: downstairs, temperature: 75}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {fan_turn_on: {device: ceiling_fan}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {switch_turn_on: {device: fountain}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {shade_close: {device: left_blind}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {garage_door_close: {device: garage_door}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {vacuum_start: {device: vacuum}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {lock_secure: {device: front_door}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {light_turn_off: {device: floor_lamp}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {todo_remove: {device: shopping_list, item: Milk}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: {schedule_add: {when: tomorrow at 3 am, device: kitchen_light, action: turn_on}}}
    thread: "I propose: *"
  - say: surprise me
    model: {call: [light_turn_on: {device: kitchen_light}, valve_open: {device: sprinklers}]}
    thread: "I propose: *"
  - say: surprise me but not with the kitchen light
    model: {call: {light_turn_on: {device: kitchen_light}}}
    thread: "I propose: *"
