about: '"Never mind" drops the question, so a name said afterwards completes nothing.'
changes: {encoder: {enabled: false}}
steps:
  - say: turn on the lamp
    thread: "Which one: the reading lamp or the floor lamp?"
  - say: never mind
    thread: All right. I did nothing.
  - say: the reading lamp
    thread: I didn't understand all of that, so I did nothing. *
