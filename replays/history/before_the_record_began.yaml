about: Dobby moved in this evening, so it knows nothing of yesterday.
steps:
  - say: how many times did the patio door open yesterday?
    thread: The patio door went unobserved the whole time. That is on Mon 17 Mar.
