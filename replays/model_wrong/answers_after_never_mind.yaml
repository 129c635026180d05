about: Alex gives up on a slow model and says so. What it then asks for is not done.
model: {preset: act}
steps:
  - say: this carpet is a disgrace
    model:
      call: {vacuum_start: {device: vacuum}}
    meanwhile:
      - say: never mind
        thread: [All right., Alex stopped the AI. Nothing was changed.]
