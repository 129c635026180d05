about: After a NOT KNOWN, the old reading gives no yes or no, confirms nothing, and does not stop an undo.
steps:
  - say: turn on the porch light
    calls: light.turn_on light.porch
    thread: Turning on the porch light.
  - wait: 61s
    thread: "NOT KNOWN: the porch light did not report *"
  - say: is it on?
    thread: The porch light last reported being off, but has not answered a request since.
  - say: undo
    calls: light.turn_off light.porch
    thread: Undoing that. Turning off the porch light.
  - wait: 61s
    thread: "Sent: * the porch light has reported nothing since it was off, before the last one."
