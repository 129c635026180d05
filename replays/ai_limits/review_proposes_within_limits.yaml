about: A review's steps meet the limits before an owner is asked, and under advise there are none.
model: {preset: propose}
changes: {people: {robin: {preset: advise}}}
steps:
  - say: investigate the cold
    model:
      call: {conclude: {diagnosis: Cold., steps: [{device: space_heater, action: turn_on}]}}
    thread: [Looking into *, "*diagnosis*", It suggested steps that I will not propose.*hands-only*]
  - say: investigate the dark
    who: robin
    model:
      call: {conclude: {diagnosis: Dark., steps: [{device: kitchen_light, action: turn_on}]}}
    thread: [Looking into *, "*diagnosis*"]
