about: Robin finds what Alex asked earlier. A guest's search reaches only their own lines.
steps:
  - say: is the garage open?
    thread: Yes. The garage door is open.
  - wait: 1h
  - who: robin
    say: search the thread for garage
    thread: "Tue 18 Mar, 18:00, Alex: “is the garage open?”"
  - who: sam
    say: search the thread for garage
    thread: Nothing in the thread has “garage”.
