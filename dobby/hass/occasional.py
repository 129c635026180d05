"""What a family asks about now and then: a phone's battery, a car's range, a printer's ink.

Each is found by its class and its hardware, and named for what it is, whatever its maker calls it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dobby.hass.energy_meters import is_of_solar_or_storage
from dobby.hass.inventory import Inventory, Item
from dobby.hass.name_words import is_serial, lowered, own_words, words_of
from dobby.hass.vehicles import vehicles

_CHARGER_PLATFORMS = (
    "blue_current", "chargepoint", "easee", "goecharger", "juicenet", "keba", "lektrico", "nrgkick",
    "ohme", "openevse", "peblar", "tesla_wall_connector", "v2c", "wallbox", "zaptec",
)  # fmt: skip
_CHARGER = re.compile(r"\b(wallbox|evse|(ev|car) charger|wall connector|juicebox|zappi)\b")
# These protect the house's wiring, and are an installer's to set.
_OF_THE_SUPPLY = re.compile(r"\b(icp|fuse|breaker|circuit|offline|failsafe|min|minimum|grid)\b")
_INK_COLOUR = re.compile(r"\b(photo black|black|cyan|magenta|yellow|(tri )?colou?r)\b")
_WATER_METERS = ("droplet", "flo", "flume", "homewizard", "phyn", "streamlabswater", "watergate")
_OF_ANOTHER_TIME = re.compile(
    r"\b(yesterday|last|previous|hour\w*|week\w*|month\w*|year\w*|bill|forecast\w*|\d+ days)\b"
)
_OF_TODAY = re.compile(r"\b(today|day|daily)")


@dataclass(frozen=True)
class Occasional:
    """The names of one such entity. Only the thing itself, such as a charger, needs a card."""

    name: str
    aliases: tuple[str, ...] = ()
    needs_a_card: bool = False
    for_adults: bool = False


_Found = Iterator[tuple[Item, Occasional]]


def occasional(inventory: Inventory) -> dict[str, Occasional]:
    """By entity. Nothing that is hidden in Home Assistant is among them."""
    cars = vehicles(inventory)
    found = [*_phones(inventory), *_utility_meters(inventory)]
    for key, everything in inventory.by_hardware.items():
        if items := [it for it in everything if it.hardware and not it.is_hidden]:
            if key in cars:
                found += _car(items, is_the_only_one=len(cars) == 1)
            else:
                found += [*_charger(items), *_ink(items), *_suction(items), *_home_battery(items)]
    return {item.entity: it for item, it in found if not item.is_hidden}


def _is_a_charge(item: Item) -> bool:
    return item.domain == "sensor" and item.report.device_class == "battery"


def _unit(item: Item) -> str | None:
    return item.report.word("unit_of_measurement")


def _shortest(items: Sequence[Item], known_as: Occasional) -> _Found:
    """Of "Range" and "Estimated range at full charge", the first is the one that is meant."""
    if items:
        yield min(items, key=lambda it: (len(it.name), it.entity)), known_as


def _phones(inventory: Inventory) -> _Found:
    claimed = {entity for it in inventory.residents for entity in it.trackers}
    spare = [it for it in inventory.items if it.domain == "device_tracker"]
    spare = [it for it in spare if it.entity not in claimed]
    for resident in inventory.residents:
        # Many never link a phone to its person, though it is called "Robin's iPhone".
        is_theirs = re.compile(rf"{re.escape(lowered(resident.name))}(['’]?s)?( |$)").match
        named = [it for it in spare if is_theirs(lowered(it.hardware_name))]
        linked = list(filter(None, map(inventory.by_entity.get, resident.trackers)))
        has_a_phone = any(it.platform == "mobile_app" for it in linked)
        for tracker in linked if has_a_phone else named:
            product = lowered(f"{tracker.hardware_name} {tracker.model}")
            if tracker.platform != "mobile_app" or re.search(r"mac|laptop|watch", product):
                continue
            noun = "tablet" if re.search(r"ipad|\btab(let)?\b", product) else "phone"
            name = f"{resident.name}'s {noun}"
            levels = list(filter(_is_a_charge, inventory.beside(tracker)))
            own = [it for it in levels if not re.search(r"\b(watch|car)\b", own_words(it))]
            yield from _shortest(own, Occasional(name))


def _car(items: Sequence[Item], *, is_the_only_one: bool) -> _Found:
    words = words_of(items[0].hardware_name)
    car = "car" if not words or any(map(is_serial, words)) else items[0].hardware_name

    def known_as(noun: str, *, needs_a_card: bool = False) -> Occasional:
        return Occasional(f"{car} {noun}", (f"car {noun}",) * is_the_only_one, needs_a_card)

    def saying(pattern: str, *units: str) -> list[Item]:
        sensors = (it for it in items if it.domain == "sensor" and _unit(it) in units)
        return [it for it in sensors if re.search(pattern, own_words(it))]

    starter = r"12 ?v|starter|\baux|\bcar battery|arrival|target"
    charges = [it for it in items if _is_a_charge(it) and not re.search(starter, own_words(it))]
    plugs = [
        it
        for it in items
        if it.domain == "binary_sensor"
        and (it.report.device_class == "plug" or "charge cable" in own_words(it))
    ]
    yield from _shortest(charges, known_as("battery", needs_a_card=True))
    yield from _shortest(saying(r"\brange\b", "km", "mi"), known_as("range"))
    yield from _shortest(saying(r"\bfuel\b", "%"), known_as("fuel"))
    yield from _shortest(plugs, known_as("plug"))


def _charger(items: Sequence[Item]) -> _Found:
    product = lowered(f"{items[0].hardware_name} {items[0].model}")
    if items[0].platform not in _CHARGER_PLATFORMS and not _CHARGER.search(product):
        return

    def saying(domain: str, pattern: str) -> list[Item]:
        return [it for it in items if it.domain == domain and re.search(pattern, own_words(it))]

    starts = saying("switch", r"^$|^(pause|charg(e|ing)( enabled?| control)?$|(start|enable))")
    limits = [it for it in items if it.domain == "number" and _unit(it) == "A"]
    limits = [it for it in limits if not _OF_THE_SUPPLY.search(own_words(it))]
    yield from _shortest(starts, Occasional("car charger", needs_a_card=True, for_adults=True))
    current = Occasional("car charger current", ("charging current",), for_adults=True)
    yield from _shortest(limits, current)
    make = [f"{found[0]} charge mode"] if (found := _CHARGER.search(product)) else []
    mode = Occasional("car charger mode", ("charge mode", *make), for_adults=True)
    yield from _shortest(saying("select", r"^(charg\w+ )?mode\b"), mode)
    yield from _shortest(
        saying("sensor", r"^(charg\w+ )?stat(us|e)\b"), Occasional("car charger status")
    )


def _ink(items: Sequence[Item]) -> _Found:
    for item in (it for it in items if it.domain == "sensor" and _unit(it) == "%"):
        words = f"{own_words(item)} {lowered(item.report.word('marker_type') or '')}"
        supply = re.search(r"\b(toner|ink|cartridge)\b", words)
        if supply and not re.search(r"\b(waste|drum|filter)\b", words):
            colour = found[0] if (found := _INK_COLOUR.search(words)) else ""
            nouns = ("toner", "ink") if "toner" in words else ("ink",)
            name, *aliases = (" ".join(f"printer {colour} {it}".split()) for it in nouns)
            yield item, Occasional(name, tuple(aliases))


def _suction(items: Sequence[Item]) -> _Found:
    if vacuum := next((it for it in items if it.domain == "vacuum"), None):
        selects = [it for it in items if it.domain == "select"]
        strengths = [it for it in selects if re.search("suction|fan speed", own_words(it))]
        aliases = tuple(f"{alias} suction" for alias in vacuum.aliases)
        yield from _shortest(strengths, Occasional("vacuum suction", aliases))


def _home_battery(items: Sequence[Item]) -> _Found:
    levels = [it for it in items if _is_a_charge(it) and is_of_solar_or_storage(it)]
    levels = [it for it in levels if "reserve" not in own_words(it)]
    product = lowered(f"{items[0].platform} {items[0].model} {items[0].hardware_name}")
    aliases = ("house battery", *(["Powerwall"] if "powerwall" in product else []))
    yield from _shortest(levels, Occasional("home battery", aliases))


def _utility_meters(inventory: Inventory) -> _Found:
    """The house's gas and its water: today's use if that is counted, or else the meter's total."""
    totals = [
        it
        for it in inventory.items
        if it.state_class in ("total", "total_increasing") and not it.is_auxiliary
        if not _OF_ANOTHER_TIME.search(lowered(it.name))
    ]
    for utility in ("gas", "water"):
        own = [it for it in totals if _utility(it) == utility]
        if daily := [it for it in own if _OF_TODAY.search(lowered(it.name))]:
            yield from _shortest(daily, Occasional(f"{utility} used today", (f"{utility} meter",)))
        else:
            yield from _shortest(own, Occasional(f"{utility} meter"))


def _utility(item: Item) -> str | None:
    """A washer counts its water too, and a gas dryer its electricity."""
    words = lowered(f"{item.hardware_name} {item.name}").split()
    its_class = item.report.device_class
    if its_class == "gas" or (its_class == "energy" and {"gas", "meter"} <= set(words)):
        return "gas"
    is_a_meter = item.platform in _WATER_METERS or "meter" in words
    return "water" if its_class == "water" and is_a_meter else None
