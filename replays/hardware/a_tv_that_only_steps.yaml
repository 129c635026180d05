about: A volume that only steps is stepped back by undo.
world:
  media_player.tv: {state: "on", source: null, features: [VOLUME_STEP, TURN_ON, TURN_OFF]}
steps:
  - say: turn the TV up
    calls: media_player.volume_up media_player.tv
    thread: [Turning the TV up one step., "Confirmed: the TV is at volume 34%."]
  - say: undo
    calls: media_player.volume_down media_player.tv
    thread: [Undoing that. Turning the TV down one step., "Confirmed: the TV is at volume 30%."]
