"""One card for one thing: which entities stand by themselves, and which are parts of another."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from dobby.devices.declaration import DeviceType
from dobby.devices.parts import role_for
from dobby.devices.registry import TYPES
from dobby.hass.discovery import appliance_of, kind_of
from dobby.hass.energy_meters import Meter
from dobby.hass.inventory import Inventory, Item
from dobby.hass.name_words import lowered, own_words, split_name, stands_as
from dobby.hass.occasional import Occasional, occasional
from dobby.hass.vehicles import vehicles
from dobby.setup.personal import is_personal
from dobby.setup.settings import is_a_setting

# Where hardware has no control, the first of these that it has is its card.
_SENSORS = (
    "doorbell", "smoke", "carbon_monoxide", "gas", "leak", "contact", "occupancy", "temperature",
    "humidity", "air_quality", "light_level", "power",
)  # fmt: skip
# The same for its controls. A fan's light is less the thing itself than its motor is.
CONTROLS = (
    "garage_door", "gate", "lock", "alarm", "thermostat", "water_heater", "vacuum", "lawn_mower",
    "humidifier", "shade", "valve", "fan", "tv", "speaker", "light", "switch",
)  # fmt: skip
_RANKS = {name: rank for rank, name in enumerate((*CONTROLS, *_SENSORS))}
_OF_A_CHANNEL = ("power", "energy")
_CLIMATE = ("temperature", "humidity")
_HERE = ("air", "ambient", "current", "indoor", "inside", "local", "relative", "room", "soil")
_PHASE = re.compile(r"\b(phase [abc123]|l[123])\b")
_NOT_THE_MAIN_READING = re.compile(
    r"\b(today|daily|yesterday|week|month|year|returned|export|apparent|reactive|max|min|peak"
    r"|average|device|internal|chip|cpu|core|dew|feels|target|outdoor|outside|external)"
)
_MEASURE = re.compile(
    r"\b(active|total|current|electric|consumed|consumption|summation|delivered|power|energy|w"
    r"|kwh|meter|minute|average|today|this|month)\b"
)
_CHANNEL_MARK = re.compile(r"\b(?:l|ch)?(\d{1,2}|left|right|center|top|bottom|usb)\b")


@dataclass
class Card:
    """A device to be: its own entity, and its parts by role."""

    kind: DeviceType
    item: Item
    parts: dict[str, str] = field(default_factory=dict)
    is_a_meter: bool = False  # Of the whole house.
    occasional: Occasional | None = None

    @property
    def type(self) -> str:
        return self.kind.name

    @property
    def is_personal(self) -> bool:
        return is_personal(self.item, is_a_control=bool(self.kind.actions))


def is_called_something(item: Item) -> bool:
    """Whether somebody gave it an alias, which shows that the family speaks of it."""
    return bool(item.aliases)


def is_wrapped(item: Item, beside: Sequence[Item]) -> bool:
    """Whether it is a relay that Home Assistant also shows as a light, a fan or the like."""
    return item.domain == "switch" and any(
        it.name == item.name or _object_id(it) == _object_id(item)
        for it in beside
        if it.platform == "switch_as_x"
    )


def is_of_one_phase(item: Item) -> bool:
    return item.domain == "sensor" and bool(_PHASE.search(own_words(item)))


def is_a_panel(together: Sequence[Card]) -> bool:
    """Whether its sensors are wired from all over the house, as an alarm's zones are."""
    types = [card.type for card in together]
    return "alarm" in types or types.count("contact") > 2


def cards_by_hardware(
    inventory: Inventory, meters: Sequence[Meter], passed_over: Set[str]
) -> Iterator[list[Card]]:
    """Each piece of hardware's cards, with the thing itself first."""
    metering = {it.entities[0]: it for it in meters}
    metered = {entity for it in meters for entity in it.entities}
    cars, wanted = vehicles(inventory), occasional(inventory)
    for key, items in inventory.by_hardware.items():
        own = [it for it in items if it.entity not in metered and it.entity not in passed_over]
        own = [it for it in own if not it.report.attributes.get("restored")]
        cards = [_meter(it, metering[it.entity]) for it in items if it.entity in metering]
        # A car's battery is asked about by itself, and is not its lock's.
        cards += _cards(own, wanted) if key in cars else _with_parts(_cards(own, wanted), own)
        if cards:
            yield cards


def _meter(item: Item, meter: Meter) -> Card:
    parts = {"energy": meter.total} if meter.power and meter.total else {}
    return Card(TYPES["power" if meter.power else "energy"], item, parts, is_a_meter=True)


def _cards(items: Sequence[Item], wanted: Mapping[str, Occasional]) -> list[Card]:
    shown = [it for it in items if it.entity in wanted or _is_shown(it, items)]
    cards: list[Card] = []
    diagnostics = [it for it in items if it.category == "diagnostic" and not it.is_hidden]
    whole = appliance_of(shown, diagnostics)
    # A plug that is named after a washer is still a plug, whose power is all that it knows.
    has_a_switch = any(it.domain == "switch" for it in shown)
    is_a_plug = has_a_switch and whole and whole.main.report.device_class == "power"
    if whole and not is_a_plug:
        cards.append(Card(whole.kind, whole.main, dict(whole.parts)))
    taken = {entity for card in cards for entity in (card.item.entity, *card.parts.values())}
    loose = [
        _card(kind, it, wanted.get(it.entity))
        for it in shown
        if it.entity not in taken and (kind := _kind(it, items))
    ]
    return cards + sorted(loose, key=_rank)


def _card(kind: DeviceType, item: Item, known_as: Occasional | None) -> Card:
    # Gas may be counted in kWh, and as an energy sensor would pass for a user of electricity.
    is_gas = known_as and kind.name == "energy"
    return Card(TYPES["sensor"] if is_gas else kind, item, occasional=known_as)


def _with_parts(cards: list[Card], items: Sequence[Item]) -> list[Card]:
    """The cards that remain once each reading that can has joined the thing that it is of."""
    readings = [card.item for card in cards if card.kind.parts == () and card.type not in CONTROLS]
    readings += [it for it in items if it.category == "diagnostic" and _is_worth_a_part(it)]
    by_entity = {card.item.entity: card for card in cards}
    for reading in sorted(readings, key=_preference):
        own = by_entity.get(reading.entity)
        if own and (own.parts or own.occasional or is_called_something(reading)):
            continue
        host = _host(reading, cards)
        role = role_for(host.kind, reading.entity, reading.report) if host else None
        if host and is_personal(reading) and not host.is_personal:
            continue  # Whoever sees a card sees its parts.
        if host and role and host is not own and role not in host.parts:
            host.parts[role] = reading.entity
            cards = [card for card in cards if card is not own]
    return cards


def _is_shown(item: Item, items: Sequence[Item]) -> bool:
    """A setting is shown only if it has an alias, or is all there is to its hardware."""
    if item.is_hidden or is_wrapped(item, items):
        return False
    is_the_whole = item.domain == "switch" and item.name == item.hardware_name and len(items) < 4
    return not item.category or is_called_something(item) or is_the_whole


def _is_worth_a_part(item: Item) -> bool:
    """A diagnostic temperature is that of a chip, so only these are taken."""
    return not item.is_hidden and item.report.device_class in ("battery", *_OF_A_CHANNEL)


def _kind(item: Item, items: Sequence[Item]) -> DeviceType | None:
    if item.domain == "switch" and not item.category and not is_a_setting(item):
        prefix, rest = split_name(item)
        # A dimmer's "Smart bulb mode" is no light, but a lamp's "Switch 0" is.
        has_its_own = any(it.domain in ("light", "fan") for it in items)
        names = (*item.aliases, rest if has_its_own and rest else f"{prefix} {rest}")
        may_open = any((kind := kind_of(it)) and kind.secures for it in items)
        if not may_open and (name := next(filter(None, map(stands_as, names)), None)):
            return TYPES[name]
    return kind_of(item)


def _rank(card: Card) -> tuple[bool, int, tuple[bool, ...]]:
    rank = _RANKS.get(card.type, len(_RANKS))
    says_so = re.search("motion|presence|occupancy|pir", card.item.hardware_name.casefold())
    if card.type == "occupancy" and card.item.report.device_class != "motion" and not says_so:
        rank = _RANKS["humidity"]  # A thermostat's room sensor is there for its temperature.
    return is_a_setting(card.item), rank, _preference(card.item)


def _preference(item: Item) -> tuple[bool, ...]:
    """Among rivals for one role, the least comes first."""
    return (
        bool(_NOT_THE_MAIN_READING.search(own_words(item))),
        item.domain == "binary_sensor",  # A battery's percentage says more than "low".
        item.report.device_class not in ("carbon_dioxide", "pm25", "aqi", "motion"),
    )


def _host(reading: Item, cards: Sequence[Card]) -> Card | None:
    hosts = [
        card
        for card in cards
        if (card.type in _RANKS or card.kind.parts) and not is_a_setting(card.item)
    ]
    if reading.report.device_class in _OF_A_CHANNEL:
        return _channel(reading, hosts)
    hosts = [card for card in hosts if card.item.area == reading.area]
    if not hosts or (is_a_panel(cards) and reading.report.device_class != "battery"):
        return None
    if reading.report.device_class in _CLIMATE and not hosts[0].kind.parts:
        # "Outdoor temperature" is not a thermostat's own, and goes with "Outdoor humidity".
        hosts = [it for it in hosts if _place(it.item) == _place(reading) or not _place(reading)]
        if not hosts:
            return None
    # A probe on a relay measures a room or a tank, and as its part would pass for the relay's own.
    is_a_probe = reading.report.device_class in _CLIMATE and not hosts[0].kind.senses_room
    return None if is_a_probe and not hosts[0].kind.parts else hosts[0]


def _channel(reading: Item, hosts: Sequence[Card]) -> Card | None:
    """The card whose load this power or energy is. With several channels, it must say which."""
    rivals = [it for it in hosts if it.type in CONTROLS or it.kind.parts]
    if not rivals and reading.report.device_class == "energy":
        rivals = [it for it in hosts if it.type == "power" and not is_of_one_phase(it.item)]
    if is_of_one_phase(reading):  # Unless "L1" is a channel, as on a double socket.
        rivals = [it for it in rivals if _marks(it.item) == _marks(reading) != set()]
    if reading.channel:
        rivals = [it for it in rivals if it.item.channel == reading.channel]
    marks = _marks(reading)
    if len(rivals) == 1 and not (marks and _marks(rivals[0].item) - marks):
        return rivals[0]
    subject = _subject(reading)
    for fits in (
        [it for it in rivals if _subject(it.item) == subject],
        [it for it in rivals if marks and _marks(it.item) == marks],
        [it for it in rivals if reading.entity.startswith(f"sensor.{_object_id(it.item)}_")],
    ):
        is_whole = not marks and any(_marks(it.item) for it in rivals)  # A strip's own total.
        if len(fits) == 1 and not (is_whole and subject != _subject(fits[0].item)):
            return fits[0]
    return rivals[0] if rivals and rivals[0].kind.parts else None


def _place(item: Item) -> list[str]:
    """What its name says before the word for what it measures, in whichever language."""
    return [it for it in lowered(split_name(item)[1]).split()[:-1] if it not in _HERE]


def _object_id(item: Item) -> str:
    return item.entity.partition(".")[2]


def _subject(item: Item) -> list[str]:
    return _MEASURE.sub("", lowered(item.name)).split()


def _marks(item: Item) -> set[str]:
    """Its channel's number or side, by its name or else by the end of its id."""
    from_its_id = re.findall(r"_(?:switch|channel|relay|outlet|l)_?(\d+)(?:_|$)", item.entity)
    return set(_CHANNEL_MARK.findall(own_words(item)) or from_its_id)
