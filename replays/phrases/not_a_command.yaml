about: A negation, a question and a report each hold the words of a command. None is one.
steps:
  - say: please do not switch on the reading lamp
    thread: All right. I did nothing.
  - say: reading lamp on?
    thread: No. The reading lamp is off.
  - say: who switched on the reading lamp?
    thread: >-
      I have not seen the reading lamp come on since I first looked today at 18:00.
      Now it reads off.
  - say: Robin said to turn on the reading lamp
    thread: I didn't understand *, so I did nothing. *
