about: Events are never facts, and a child's or an agent's fact waits for an adult.
changes: {devices: {fountain: {visible_to: [alex]}}}
steps:
  - {say: remember the garage was left open yesterday, thread: That sounds like an event*}
  - {say: remember that the fountain leaks, thread: "*names something private."}
  - {say: remember the alarm code is 4821, thread: I keep no codes *}
  - {say: remember that bedtime is midnight, who: sam, thread: Only an adult *}
  - {say: remember that bedtime is midnight, who: maya, thread: An adult has to agree *}
  - {press: proceed, who: maya, refused: Only an adult *}
  - {press: decline, thread: "Declined: *"}
  - {say: remember we sleep at 66, who: "alex's agent", thread: An adult has to agree *}
  - {say: "what do you remember?", thread: I have no facts *}
  - {press: proceed, who: robin, thread: "I'll remember: “we sleep at 66”."}
  - restart_after: 1s
  - {say: "what do you remember?", thread: "I remember:\n1. we sleep at 66"}
