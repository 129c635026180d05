about: The thermostat reports no setpoint, so there is nothing to go down from.
world:
  climate.downstairs: {native_target_temperature: null}
steps:
  - say: turn the heat down four degrees
    thread: I don't know the setpoint of the downstairs thermostat now. Say what to set it to.
