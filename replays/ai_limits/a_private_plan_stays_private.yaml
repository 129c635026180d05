about: The model copies a private device's name into a step on a public one. Nobody else sees the plan.
model: {preset: propose}
changes: {devices: {fountain: {name: zebra pump, visible_to: [robin]}}}
steps:
  - say: sort the zebra pump out
    who: robin
    model: {call: {todo_add: {device: shopping_list, item: seal for zebra pump}}}
    thread: "I propose: *"
  - {press: decline, refused: That proposal is about something that is not shared with you.*}
  - {press: decline, who: robin, thread: "Declined: *"}
  - say: look into the zebra pump
    who: robin
    model:
      call:
        conclude:
          diagnosis: Its seal.
          steps: [{device: shopping_list, action: add, arguments: {item: seal for zebra pump}}]
    thread: [Looking into *, "*diagnosis*", "* No owner can see what it is about."]
  - {reader: alex, finds: []}
