"""An owner's changes to the house file: saving, removing and adopting entries."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import Any

from dobby.ai.trial import ModelTrials
from dobby.devices.registry import TYPES
from dobby.house.adoption import OPAQUE_WARNING, adoption, relay_warning
from dobby.house.document import Place
from dobby.house.editing import Patch
from dobby.house.house_file import HouseFile
from dobby.house.model import House
from dobby.house.references import bad_references
from dobby.proposals.bindings import Bindings
from dobby.record import credentials
from dobby.record.writer import Record
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.watches.service import Watches
from dobby.watches.watch import Watch
from dobby.wording import Message, all_of, capitalised, say, sentences

# Home Assistant can show a switch as any of the first five. The others can work a door too.
_RELAY_DOMAINS = ("switch", "light", "fan", "cover", "valve", "button", "select", "number")


@dataclass(frozen=True, kw_only=True)
class DeviceChange:
    """The parts of a device's edit that decide whether words could reach a relay."""

    entity: str
    type: str
    hands_only: bool
    old_entity: str
    was_hands_only: bool


@dataclass(frozen=True)
class RelayObjection:
    """Why a device cannot be saved without hands-only."""

    reason: Message
    is_a_warning: bool = False  # An owner who has read it may save again.


def _to_the_opaque(change: DeviceChange, warned_of: str | None) -> RelayObjection | None:
    """An owner is told before a script or a button is added, and before words may reach it."""
    is_new = change.entity != change.old_entity
    is_lifted = change.was_hands_only and not change.hands_only
    if warned_of == change.entity or not (is_new or is_lifted):
        return None
    advice = say("Save again to add it.") if is_new else say("Save again to let words command it.")
    return RelayObjection(sentences(OPAQUE_WARNING, advice), is_a_warning=True)


@dataclass(frozen=True, kw_only=True)
class HouseEditor:
    """Edits the house file. Each edit raises what `HouseFile.edit` does."""

    house_file: HouseFile
    bindings: Bindings
    model_trials: ModelTrials
    schedules: Schedules
    watches: Watches
    record: Record

    async def save(self, part: str, patch: Patch, version: str) -> None:
        """Apply a change to one part of the file. A model that is saved is tried at once."""
        before = self.house_file.house.model
        await self.house_file.edit(patch, version)
        if part == "model":
            await self.model_trials.try_if_due(before=before)

    def objection_to_removing(self, part: str, key: str) -> Refusal | None:
        """Return why an entry cannot be removed, if another still refers to it."""
        house = self.house_file.house
        names = {place[:2]: name_at(place, house) for place in references_to(house, part, key)}
        if not names:
            return None
        users = all_of(names.values())
        return Refusal(say("It is still needed by {entries}. Change that first.", entries=users))

    async def objection_to_relay(
        self, change: DeviceChange, warned_of: str | None
    ) -> RelayObjection | None:
        """Return why not, if the change would let words reach a relay that might open a door.

        Such a relay is always added as hands-only. An owner can lift that once they are warned.
        """
        entity, kind = change.entity, TYPES.get(change.type)
        is_new = entity != change.old_entity
        is_lifted = change.was_hands_only and warned_of != entity
        if kind and kind.opaque and (objection := _to_the_opaque(change, warned_of)):
            return objection
        may_be_a_relay = entity.partition(".")[0] in _RELAY_DOMAINS and not (kind and kind.secures)
        if change.hands_only or not (may_be_a_relay and (is_new or is_lifted)):
            return None
        try:
            beside = (await self.bindings.look()).relays.get(entity)
        except Failure:
            return RelayObjection(
                say(
                    "Dobby cannot check just now whether this could open a door."
                    " Tick this, or save again when Home Assistant is back."
                )
            )
        if not beside:
            return None
        advice = (
            say("Tick this to add it.") if is_new else say("Save again to let words command it.")
        )
        return RelayObjection(sentences(relay_warning(beside), advice), is_a_warning=not is_new)

    def stopped_without(self, part: str, key: str, person: str) -> list[Schedule | Watch]:
        """Return the schedules and watches, of those that `person` sees, that need an entry."""
        items: list[Schedule | Watch] = [
            *self.schedules.seen_by(person),
            *self.watches.seen_by(person),
        ]
        return [item for item in items if _needs(item, self.house_file.house, part, key)]

    async def adopt(self, entities: Set[str]) -> None:
        """Add these of Home Assistant's entities as devices."""
        found = [it for it in (await self.bindings.look()).finds if it.entity in entities]
        if not found:
            raise Failure(say("Tick at least one device that is still there to add."))
        await self.house_file.edit(lambda house: adoption(found, house))

    async def past_people(self) -> Set[str]:
        """Return the ids of everyone who has ever signed in. A new person is given none of them."""
        return await credentials.ever_signed_in(self.record.queries)


def references_to(house: House, part: str, key: str) -> list[Place]:
    """Return each place in the file that refers to an entry."""
    parts: dict[str, Any] = {name: getattr(house, name) for name in House.model_fields}
    parts[part] = {other: entry for other, entry in parts[part].items() if other != key}
    broken = [problem.place for problem in bad_references(House.model_construct(**parts))]
    return [*broken, *_located_in(house, part, key)]


def name_at(place: Place, house: House) -> Message:
    """Return the name of the entry that holds a place, or else the key of its part of the file."""
    part = str(place[0])
    entries = house.all_rooms if part == "rooms" else getattr(house, part)
    return capitalised(entries[str(place[1])].name if isinstance(entries, dict) else part)


def _located_in(house: House, part: str, key: str) -> Iterator[Place]:
    """A room or a floor that is removed lives on for as long as anything is in it."""
    if part == "rooms":
        for name, device in house.devices.items():
            if house.room_key(device.room) == key:
                yield "devices", name, "room"
    if part == "floors":
        floor = house.floors[key]
        yield from (("rooms", it, "floor") for it in house.rooms if house.floor_of(it) is floor)


def _needs(item: Schedule | Watch, house: House, part: str, key: str) -> bool:
    if part == "devices":
        return key in item.devices(house)
    if not isinstance(item, Schedule):
        return False
    needed = {
        "people": item.author.people,
        "scenes": (item.task.scene,),
        "groups": tuple(step.device for step in item.task.steps),
    }
    return key in needed.get(part, ())
