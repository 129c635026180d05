"""What is personal or risky, and so starts private, for adults, or unticked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dobby.hass.name_words import is_named_for_a_way_in, is_serial, lowered, own_words
from dobby.setup.cards import Card, is_called_something
from dobby.setup.clutter import is_a_guest_network
from dobby.wording import Message, say

_SHARED_CALENDAR = re.compile(
    r"\b(famil\w+|house(hold)?|home|holidays?|birthdays?|school|bins?|waste|trash|garbage|rubbish"
    r"|recycling|collection|meals?|dinner|chores|shared)\b"
)
_OUTDOORS = re.compile(
    r"\b(door(bell)?|porch|garden|(back|front)? ?yard|drive(way)?|patio|deck|gate|outside|outdoor"
    r"|street|garage|carport|garten|einfahrt)\b"
)
# Switching one off spoils food or cuts the house off, and switching one on heats or floods.
_RISKY_LOAD = re.compile(
    r"\b(freezer|fridge|refrigerator|\w*k[uü]hl\w+|gefrier\w+|server|rack|nas|router|modem|network"
    r"|ups|\w*pumpe?|sump|boiler|furnace|heater|heizung|immersion|sauna|hot tub|fireplace|iron|oven"
    r"|stove|hob|aquarium|terrarium|cpap|oxygen|medical|charger|wallbox|siren|alarm|camera|3d)\b"
)
HELPERS = ("input_boolean", "input_number", "input_select")
# A helper is named for what its automation does, and not for a piece of hardware.
_OF_SECURITY = re.compile(r"\b((un)?lock\w*|(dis)?arm(ed)?|alarm|doors?|gates?|garage)\b")
# An automation's own memory or tuning, which nobody in the family would set.
_OF_AN_AUTOMATION = re.compile(
    r"\b(test\w*|debug|dummy|temp|tmp|old|new|helper|flag|last|previous|state|status|running"
    r"|trigger\w*|notified|sent|detected|occupied|override|bypass|toggle|input|boolean)\b"
)


@dataclass(frozen=True, kw_only=True)
class Protection:
    """The limits that a device starts with. With an `objection`, it also starts unticked."""

    objection: Message | None = None
    for_adults: bool = False
    destructive: bool = False
    in_all: bool | None = None
    visible_to: tuple[str, ...] = ()


@dataclass(frozen=True)
class Household:
    """Who could be given sight of something, by their ids in the house file."""

    owners: tuple[str, ...]
    by_name: Mapping[str, str]  # By first name, in lower case.
    by_hardware: Mapping[str, str]  # Whose each phone is.

    def whose(self, card: Card) -> tuple[str, ...]:
        """The one person whose it is, by their phone or their name, or else the owners."""
        if person := self.by_hardware.get(card.item.hardware or ""):
            return (person,)
        words = {re.sub("['’]s?$", "", word) for word in lowered(card.item.name).split()}
        named = {key for name, key in self.by_name.items() if {name, f"{name}s"} & words}
        return tuple(named) if len(named) == 1 else self.owners


def protection(
    card: Card, together: Sequence[Card], household: Household, *, is_a_vehicle: bool
) -> Protection:
    """`together` is all its hardware's cards."""
    item = card.item
    names = [lowered(name) for name in (item.name, *item.aliases)]
    if is_a_vehicle:
        return _of_a_vehicle(card, household)
    if card.is_personal:
        return _of_a_person(card, household)
    if card.type == "lock" and any(it.type in ("garage_door", "gate") for it in together):
        reason = say("It locks out an opener's remote controls, and does not lock a door.")
        return Protection(objection=reason, for_adults=True, in_all=False)
    is_a_helper = item.domain in HELPERS
    if is_named_for_a_way_in(item) or (is_a_helper and any(map(_OF_SECURITY.search, names))):
        reason = say("By its name, it might open a door.")
        return Protection(objection=reason, for_adults=True, destructive=True, in_all=False)
    if is_a_helper:
        is_for_the_family = is_called_something(item) or item.area or _is_a_mode(card)
        risk = say("An automation could do anything when this changes.")
        return Protection(
            objection=None if is_for_the_family else risk,
            for_adults=True,
            destructive=True,
            in_all=False,
        )
    if card.occasional and card.occasional.for_adults:
        return Protection(for_adults=True)
    if card.type == "camera":
        place = lowered(f"{item.name} {item.area.name if item.area else ''}")
        is_outdoors = _OUTDOORS.search(place) or any(it.type == "doorbell" for it in together)
        return Protection(for_adults=True, visible_to=() if is_outdoors else household.owners)
    if card.type == "calendar" and not any(map(_SHARED_CALENDAR.search, names)):
        return Protection(visible_to=household.whose(card))
    # An aquarium's light is only a light, but a server's fan keeps it alive.
    if item.domain == "switch" and card.type != "light" and any(map(_RISKY_LOAD.search, names)):
        return Protection(for_adults=True, in_all=False if card.type == "fan" else None)
    is_a_control = bool(card.kind.actions)
    is_a_setting = is_a_control and (bool(item.category) or is_a_guest_network(card))
    is_plumbing = card.type in ("valve", "water_heater") and not card.kind.for_adults
    return Protection(for_adults=is_a_setting or is_plumbing)


def _of_a_person(card: Card, household: Household) -> Protection:
    whose = household.whose(card)
    if card.occasional:  # A phone's battery, which tells nothing of where its owner is.
        return Protection(visible_to=tuple(dict.fromkeys((*whose, *household.owners))))
    reason: Message | None = say("It is personal to somebody.")
    if is_called_something(card.item):
        reason = None
    elif card.item.domain == "device_tracker":
        reason = say("It follows a gadget. Who is home comes from Home Assistant's people.")
    return Protection(objection=reason, visible_to=whose)


def _is_a_mode(card: Card) -> bool:
    """Whether it is a toggle or a choice with an everyday name. A bare number tunes something."""
    words = lowered(card.item.name)
    is_plain = not ("_" in card.item.name or any(map(is_serial, words.split())))
    return card.type != "number" and is_plain and not _OF_AN_AUTOMATION.search(words)


def _of_a_vehicle(card: Card, household: Household) -> Protection:
    """A family asks a car for its charge and range, locks it and warms it. The rest can wait."""
    words = own_words(card.item)
    is_everyday = (
        card.type in ("battery", "lock", "thermostat")
        and not re.search(r"cable|port|overheat|12 ?v|starter|trunk|tailgate", words)
    ) or (card.type == "sensor" and bool(re.fullmatch(r"(battery |fuel )?(range|level).*", words)))
    is_wanted = is_everyday or card.occasional or is_called_something(card.item)
    return Protection(
        objection=None if is_wanted else say("It belongs to a car, and not to the house."),
        for_adults=bool(card.kind.actions),
        in_all=False,
        visible_to=household.owners if card.item.domain == "device_tracker" else (),
    )
