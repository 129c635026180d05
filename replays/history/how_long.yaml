about: Dobby saw the TV come on. The lamp was on before it started looking, so that is "at least".
steps:
  - until: "18:30"
  - world: {media_player.tv: {state: playing}}
  - until: "20:45"
  - say: how long has the TV been on?
    thread: The TV has been on for 2 hours 15 minutes, since today at 18:30.
  - say: how long has the floor lamp been on?
    thread: The floor lamp has been on for at least 2 hours 45 minutes, since today at 18:00.
