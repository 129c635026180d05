"""What the admin pages say of each kind of entry in the house file."""

from collections.abc import Callable
from dataclasses import dataclass

from dobby.wording import Message, say, say_in


@dataclass(frozen=True, kw_only=True)
class EntryWording:
    """The sentences and labels for one kind. Each is whole, since other languages inflect."""

    noun: Message
    add: Message
    new: Message
    no_such: Message
    name_taken: Message
    called: Callable[[str], Message]  # One entry, as it stands in a sentence.


PERSON = EntryWording(
    noun=say("Person"),
    add=say("Add a person"),
    new=say("A new person"),
    no_such=say("The house file has no such person."),
    name_taken=say("There is a person with this name already."),
    called=lambda name: say("the person “{name}”", name=name),
)
DEVICE = EntryWording(
    noun=say("Device"),
    add=say("Add a device"),
    new=say("A new device"),
    no_such=say("The house file has no such device."),
    name_taken=say("There is a device with this name already."),
    called=lambda name: say("the device “{name}”", name=name),
)
ROOM = EntryWording(
    noun=say("Room"),
    add=say("Add a room"),
    new=say("A new room"),
    no_such=say("The house file has no such room."),
    name_taken=say("There is a room with this name already."),
    called=lambda name: say("the room “{name}”", name=name),
)
FLOOR = EntryWording(
    noun=say_in("a storey", "Floor"),
    add=say("Add a floor"),
    new=say("A new floor"),
    no_such=say("The house file has no such floor."),
    name_taken=say("There is a floor with this name already."),
    called=lambda name: say("the floor “{name}”", name=name),
)
GROUP = EntryWording(
    noun=say("Group"),
    add=say("Add a group"),
    new=say("A new group"),
    no_such=say("The house file has no such group."),
    name_taken=say("There is a group with this name already."),
    called=lambda name: say("the group “{name}”", name=name),
)
SCENE = EntryWording(
    noun=say("Scene"),
    add=say("Add a scene"),
    new=say("A new scene"),
    no_such=say("The house file has no such scene."),
    name_taken=say("There is a scene with this name already."),
    called=lambda name: say("the scene “{name}”", name=name),
)
