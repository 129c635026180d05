"""What depends on an entry of the house file, for an owner who may be about to remove it."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from dobby.channels.web.admin.forms import SECTIONS
from dobby.channels.web.services import Services
from dobby.house.document import Place
from dobby.house.model import House
from dobby.house.references import bad_references
from dobby.schedules.schedule import Schedule
from dobby.standing.items import Item
from dobby.standing.service import StandingService
from dobby.values.text import capital


class Dependent(NamedTuple):
    name: str
    about: str
    path: str  # The page where it is shown or changed.


def needed_by(house: House, part: str, key: str) -> list[Dependent]:
    """Return the entries that refer to this one. It cannot be removed while there are any."""
    parts: dict[str, Any] = {name: getattr(house, name) for name in House.model_fields}
    parts[part] = {other: it for other, it in parts[part].items() if other != key}
    places = [problem.place for problem in bad_references(House.model_construct(**parts))]
    places += _located_in(house, part, key)
    return list(dict.fromkeys(_entry_at(place, house) for place in places))


def stopped_by(
    house: House, part: str, key: str, services: Services, person: str
) -> list[Dependent]:
    """Return the schedules and watches, of those that `person` sees, that need this entry."""
    both: dict[str, StandingService[Any]] = {
        "schedules": services.schedules,
        "watches": services.watches,
    }
    return [
        Dependent(capital(item.name), capital(service.description(item)), f"/{kind}/{item.id}")
        for kind, service in both.items()
        for item in service.seen_by(person)
        if _needs(item, house, part, key)
    ]


def _needs(item: Item, house: House, part: str, key: str) -> bool:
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


def _located_in(house: House, part: str, key: str) -> Iterator[Place]:
    """A room or a floor that is removed lives on for as long as anything is in it."""
    if part == "rooms":
        yield from (
            ("devices", name, "room")
            for name, it in house.devices.items()
            if house.room_key(it.room) == key
        )
    if part == "floors":
        floor = house.floors[key]
        yield from (("rooms", it, "floor") for it in house.rooms if house.floor_of(it) is floor)


def _entry_at(place: Place, house: House) -> Dependent:
    part, key = str(place[0]), str(place[1])
    if (section := SECTIONS.get(part)) and section.entries:
        entry, about = section.entries(house)[key], capital(section.one)
        if beside := next((it for it in section.inputs(house, entry) if it.holds(place[2:])), None):
            about += f", under “{beside.label}”"
        return Dependent(capital(entry.name), about, f"/admin/edit/{part}?{urlencode({'id': key})}")
    name = house.outside[key].name if part == "outside" else capital(part)
    return Dependent(name, "Changed only in the house file itself", "/admin/ai#reach")
