about: Two schedules that ask one device for opposite things at one time are pointed out.
steps:
  - say: every day at 10pm turn on the floor lamp
    thread: "*Next: today at 22:00."
  - say: every day at 10pm dim the floor lamp to 20%
    thread: "*Next: today at 22:00."
  - say: run good night on fridays at 10
    thread: "Scheduled “good night schedule”: on Fridays at 22:00, run good night. * It clashes with “floor lamp schedule”, which is to turn on the floor lamp at the same time. It clashes with *"
