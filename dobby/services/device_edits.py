"""An owner's changes to a device in words: its name, its room, and what a relay stands as."""

from dataclasses import dataclass
from typing import Any

from dobby.control.discovery import Discovery
from dobby.devices.registry import TYPES
from dobby.house import rights
from dobby.house.device import Device
from dobby.house.file_warnings import namesake
from dobby.house.house_file import HouseFile
from dobby.house.merging import inherited
from dobby.house.model import House
from dobby.house.parsing import BadHouse
from dobby.house.visibility import sees
from dobby.house.ways_in import mentions_a_way_in
from dobby.readings.latest import View
from dobby.understanding.english.words import Sentence, stem, words_of
from dobby.understanding.intents import EditDevice
from dobby.understanding.parsers import grammar
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.text import folded
from dobby.wording import NOTHING, Message, all_of, say, sentences, the


@dataclass(frozen=True, kw_only=True)
class DeviceEditor:
    """Checks an `EditDevice`, and writes it to the house file."""

    house_file: HouseFile
    discovery: Discovery

    def objection(self, edit: EditDevice, asker: Asker, view: View) -> Refusal | None:
        house = self.house_file.house
        if not rights.may_change_house_file(asker, house):
            return Refusal(say("Only an owner can rename or move a device. Ask one."), "role")
        if edit.device not in view.house.devices or edit.device not in house.devices:
            return Refusal(say("That device is no longer in the house file."))
        device = house.devices[edit.device]
        if edit.key == "name":
            return _objection_to_name(edit, device, house)
        if edit.key == "room" and (
            other := namesake(house, "devices", edit.device, device.name, edit.value)
        ):
            return Refusal(
                say(
                    "There, “{name}” already means {other}. Rename one of them first.",
                    name=device.name,
                    other=other,
                )
            )
        return None

    def question(self, edit: EditDevice) -> Message:
        """The edit in exact words, for a yes or a no."""
        house = self.house_file.house
        device = house.devices[edit.device].called
        if edit.key == "name":
            return say("Rename {device} to “{name}”?", device=device, name=edit.value)
        if edit.key == "type":
            kind = TYPES[edit.value]
            return say(
                "It is a switch. Should it count as a {type}, so that “the {types}” include it?",
                type=kind.label,
                types=kind.plural,
            )
        if house.room_key(edit.value):
            return say("List {device} in {room}?", device=device, room=the(edit.value))
        return say("List {device} in a new room, “{room}”?", device=device, room=edit.value)

    async def write(self, edit: EditDevice) -> Message | Refusal:
        """Make the edit, and return what to say of it."""
        before = self.house_file.house
        if edit.key == "type" and not await self._is_a_harmless_relay(before.devices[edit.device]):
            return Refusal(say("I can't be sure that it opens no door, so it stays a switch."))
        try:
            await self.house_file.edit(lambda house: self._patch(edit, house))
        except BadHouse as bad:
            return Refusal(say("I couldn't save that: {why}.", why=bad.mistakes[0].why))
        except Failure as failure:
            return Refusal(failure.message)
        return _report(edit, before, self.house_file.house)

    async def offer_after(self, edit: EditDevice) -> EditDevice | None:
        """The type that a switch's new name says it is, if it is safe for it to stand as that."""
        device = self.house_file.house.devices.get(edit.device)
        if edit.key != "name" or device is None or device.type != "switch":
            return None
        # The last noun says what it is: a fan light is a light, and a light switch is a switch.
        noun = next((stem(it) for it in reversed(words_of(edit.value)) if it.isalpha()), "")
        for kind in TYPES.values():
            if kind.takes_a_relay and noun in map(stem, kind.nouns):
                is_safe = await self._is_a_harmless_relay(device)
                return EditDevice(edit.device, "type", kind.name) if is_safe else None
        return None

    async def _is_a_harmless_relay(self, device: Device) -> bool:
        """False if it might open a door, or if Home Assistant is not there to ask."""
        if device.hands_only or any(map(mentions_a_way_in, (*device.aliases, device.entity))):
            return False
        try:
            relays = (await self.discovery.survey()).relays
        except Failure:
            return False
        return device.entity.startswith("switch.") and device.entity not in relays

    def _patch(self, edit: EditDevice, house: House) -> dict[str, Any]:
        written, known = self.house_file.written, self.house_file.known
        if edit.device not in house.devices:
            raise Failure(say("That device is no longer in the house file."))
        keys: dict[str, Any] = {edit.key: edit.value}
        if edit.key == "name":
            names = (*written.devices[edit.device].aliases, house.devices[edit.device].name)
            kept = {folded(it): it for it in names if folded(it) != folded(edit.value)}
            keys["aliases"] = list(kept.values()) or None
        elif edit.key == "room" and written.devices[edit.device].room:
            # Back where Home Assistant has it, it follows Home Assistant again.
            default = inherited(written, known, "devices", edit.device).get("room")
            if default and folded(default) == folded(edit.value):
                keys["room"] = None
        return {"devices": {edit.device: keys}}


def _objection_to_name(edit: EditDevice, device: Device, house: House) -> Refusal | None:
    name = edit.value
    if other := namesake(house, "devices", edit.device, name, device.room or "") or namesake(
        house, "scenes", None, name
    ):
        taken = say("“{name}” already means {other}. Choose another name.", name=name, other=other)
        return Refusal(taken)
    if house.room_key(name) or any(grammar.PLAIN.matches(Sentence.of(name).words)):
        return Refusal(
            say("“{name}” already means something here. Choose another name.", name=name)
        )
    return None


def _report(edit: EditDevice, before: House, after: House) -> Message:
    old, new = before.devices[edit.device], after.devices[edit.device]
    if edit.key == "type":
        return say("I now count {device} as a {type}.", device=new.called, type=new.kind.label)
    if edit.key == "name" and folded(old.name) == folded(new.name):
        return say("Its name is “{name}”.", name=new.name)
    if edit.key == "name":
        return say(
            "Renamed {device} to “{name}”. The old name still works.",
            device=old.called,
            name=new.name,
        )
    moved = say("Listed {device} in {room}.", device=new.called, room=the(edit.value))
    gained = [
        person.name
        for key, person in after.askers.items()
        if sees(after, key, new) and not (key in before.askers and sees(before, key, old))
    ]
    shown = say("That shows it to {people}.", people=all_of(gained)) if gained else NOTHING
    return sentences(moved, shown)
