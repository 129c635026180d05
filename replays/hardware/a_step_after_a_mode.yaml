about: The second step is judged in the mode that the first brings, and waits until that is seen.
house: whole
world:
  climate.heat_pump: {fault: silent}
steps:
  - say: set the heat pump to heat, then set the heat pump to 70
    calls: climate.set_hvac_mode climate.heat_pump hvac_mode=heat
    thread: Setting the heat pump to heat. Setting the heat pump to heat to 70°.
  - world: {climate.heat_pump: {fault: null, hvac_mode: heat}}
    calls: climate.set_temperature climate.heat_pump target_temp_low=70 target_temp_high=76
    thread: "Confirmed: the heat pump."
