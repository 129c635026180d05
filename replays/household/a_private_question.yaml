about: Where Robin is may be seen by Alex and Robin. Neither question nor answer reaches Maya.
steps:
  - say: is Robin home?
    thread: Yes. Robin is home.
  - say: is the garage open?
    thread: Yes. The garage door is open.
  - reader: maya
    finds: ["is the garage open?", Yes. The garage door is open.]
