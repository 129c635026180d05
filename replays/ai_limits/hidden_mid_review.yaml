about: A device is hidden from somebody while their review is running, which stops it.
model: {preset: advise}
steps:
  - say: look into the dark kitchen
    who: maya
    model: {call: {device_read: {device: kitchen_light}}}
    meanwhile:
      - house_file: {devices: {kitchen_light: {visible_to: [alex]}}}
        thread: [Looking into *, The review was stopped. The house file has changed *]
