about: A reading that hovers round the threshold is one breach, until it is well clear.
steps:
  - say: let me know when the outside temperature drops below 32
    thread: I propose *
  - say: yes please
    thread: Started *
  - world: {sensor.outside: {native_value: 31.9}}
    calls: notify.mobile_app_pretend_phone *
    thread: "*The outside temperature is below 32°F. It reads 31.9°F."
  - world: {sensor.outside: {native_value: 32.4}}
  - wait: 2m
  - world: {sensor.outside: {native_value: 31.8}}
  - wait: 2m
  - world: {sensor.outside: {native_value: 33}}
  - wait: 2m
  - world: {sensor.outside: {native_value: 31}}
  - wait: 2m
  - world: {sensor.outside: {native_value: 35}}
  - wait: 10s
    thread: "*has cleared: the outside temperature stopped being below 32°F at 18:08."
