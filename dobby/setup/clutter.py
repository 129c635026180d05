"""Why a card would be in a family's way, and so starts unticked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from dobby.devices.registry import TYPES
from dobby.hass.name_words import lowered, own_words, split_name
from dobby.setup.cards import CONTROLS, Card, is_a_panel, is_called_something, is_of_one_phase
from dobby.setup.settings import is_a_setting
from dobby.values.text import folded
from dobby.wording import Message, say

_TECHNICAL = (
    "apparent_power", "current", "data_rate", "data_size", "frequency", "power_factor",
    "reactive_energy", "reactive_power", "signal_strength", "update", "voltage",
)  # fmt: skip
# Integrations that report on computers and on Home Assistant itself.
_MACHINERY = (
    "adaptive_lighting", "adguard", "asuswrt", "backup", "browser_mod", "cert_expiry", "cloud",
    "fritz", "fully_kiosk", "glances", "hacs", "hassio", "mikrotik", "netgear", "nut", "pi_hole",
    "portainer", "proxmoxve", "qnap", "spook", "sun", "synology_dsm", "systemmonitor", "time_date",
    "unifi", "upnp", "uptime", "version", "watchman",
)  # fmt: skip
_GUEST_NETWORK = re.compile(r"\b(guests?|gast\w*)\b.*\b(wi ?fi|wlan|network)|wi ?fi guest")
_A_CHANNEL = re.compile(r"((switch|relay|channel|output|outlet|socket|plug|usb|l) ?\d*|\d+)")
_HOME_MADE = ("esphome", "tasmota")
_WEATHER = ("precipitation", "wind_speed")
_OF_THE_DAY = re.compile(r"^(?!.*\b\d+d?\b).*\b(uv|pollen)\b")  # With a number, it is a forecast.
_FIGURE = re.compile(r"-?\d+(\.\d+)?")
_NOUNS = frozenset(noun for kind in TYPES.values() if kind.actions for noun in kind.nouns)
_PLAIN_READINGS = ("sensor", "indicator")
_MINOR_READINGS = (*_PLAIN_READINGS, "air_quality", "battery", "energy", "light_level", "network")
_MOST_READINGS = 6  # More of them from one source are statistics, and not a list of bin days.


def is_a_guest_network(card: Card) -> bool:
    return card.type == "switch" and bool(_GUEST_NETWORK.search(lowered(card.item.name)))


def clutter(card: Card, together: Sequence[Card]) -> Message | None:
    """Why to leave it out, if there is a reason. `together` is all its hardware's cards."""
    item = card.item
    if card.is_a_meter or card.occasional or is_called_something(item) or is_a_guest_network(card):
        return None
    if item.platform in _MACHINERY and not (card.type == "network" and card is together[0]):
        return say("It is about a computer or the network, and not the house.")
    if _configures(card, together):
        return say("It is a setting, and not something to use every day.")
    if _repeats(card, together):
        return _said_twice()
    if is_of_one_phase(item) and item.report.device_class in ("power", "energy", *_TECHNICAL):
        return say("It measures only one phase of the supply.")
    if item.report.device_class in _TECHNICAL:
        return say("It is a technical reading.")
    if _is_a_detail(card, together) and not is_a_side_reading(card, together):
        return say("It is a detail that few people would ask about.")
    if card.type == "speaker" and item.platform in ("esphome", "wyoming") and _assists(card):
        return say("It is a voice assistant's own speaker.")
    return None


def is_a_side_reading(card: Card, together: Sequence[Card]) -> bool:
    """Whether it is a detail that somebody may ask for by name, as a pool's pH: it needs no card.

    An appliance's own card answers for all but its progress, and a meter's details are technical.
    """
    thing = together[0]
    words = own_words(card.item)
    is_answered = thing.kind.parts and "progress" not in words
    if card.type != "sensor" or thing.is_a_meter or is_answered or card.occasional:
        return False
    is_a_figure = card.item.report.word("unit_of_measurement") or _FIGURE.fullmatch(
        card.item.report.state
    )
    # A valve's "Heating" would take its name from the heating itself.
    if not is_a_figure or not _NOUNS.isdisjoint(words.split()):
        return False
    is_among_few = sum(it.type == "sensor" for it in together) <= _MOST_READINGS
    is_wanted = is_among_few or bool(_OF_THE_DAY.search(words))
    return is_wanted and _is_a_detail(card, together)


def is_a_spare_channel(card: Card, together: Sequence[Card]) -> bool:
    """Whether it is a relay that still has only its number, where the others were given names."""
    relays = [it for it in together if it.item.domain == "switch" and not _configures(it, together)]
    numbered = [it for it in relays if _A_CHANNEL.fullmatch(lowered(split_name(it.item)[1]))]
    is_only_numbered = any(it is card for it in numbered) and not card.item.is_named_by_user
    return is_only_numbered and card.type == "switch" and len(relays) - len(numbered) > 1


def _assists(card: Card) -> bool:
    words = lowered(f"{card.item.model} {card.item.name}")
    return bool(re.search(r"\b(voice|satellite|assist)", words))


def _said_twice() -> Message:
    return say("Another card stands for the same thing.")


def _configures(card: Card, together: Sequence[Card]) -> bool:
    item, thing = card.item, together[0]
    if item.category or is_a_setting(item):
        return True
    if item.domain in ("button", "select", "number"):
        return bool(item.hardware) and not item.is_named_by_user
    if card.type != "switch" or item.is_named_by_user:
        return False
    rest = lowered(split_name(item)[1])
    if any(it.type == "camera" or it.kind.parts for it in together):
        return True
    if card is thing or not rest:
        return False
    is_one_of_a_row = thing.type in ("switch", "light", "fan", "valve")
    # On a board that somebody built, a channel with a name of its own is one among others.
    is_a_channel = thing.item.platform in _HOME_MADE and thing.item.name != thing.item.hardware_name
    has_a_main_feature = not (split_name(thing.item)[1] or is_a_channel)
    return not is_one_of_a_row or (has_a_main_feature and not _A_CHANNEL.fullmatch(rest))


def _repeats(card: Card, together: Sequence[Card]) -> bool:
    """Whether it is a camera's second stream, or a doorbell's second entity."""
    if card.type not in ("camera", "doorbell"):
        return False
    return card is not next(it for it in together if it.type == card.type)


def _is_a_detail(card: Card, together: Sequence[Card]) -> bool:
    item, thing = card.item, together[0]
    if item.is_named_by_user or card.type in CONTROLS:
        return False
    if item.report.device_class in _WEATHER and thing.type != "weather":
        return False
    if thing.type in (*_PLAIN_READINGS, "battery", "calendar") and card.type in _PLAIN_READINGS:
        return len(together) > _MOST_READINGS
    if card is thing:
        return False
    if thing.is_a_meter or thing.type == "weather" or (thing.kind.parts and not card.kind.actions):
        return item.domain in ("sensor", "binary_sensor")
    if card.type == "power":
        return thing.type != "power" or not card.parts  # Each circuit of a monitor has a total.
    if card.type == "air_quality":
        return item.report.device_class not in ("carbon_dioxide", "pm25")
    if card.type == "temperature":
        return bool(re.search(r"\b(device|internal|chip|cpu|core|dew|target)", own_words(item)))
    if card.type == "occupancy":
        is_sensed = "motion" in thing.parts or thing.type == "occupancy"
        return is_sensed and thing.item.area == item.area and not is_a_panel(together)
    if card.type == "contact":
        return thing.type in ("garage_door", "gate", "thermostat")  # Each says so itself.
    return card.type in _MINOR_READINGS


def doubles(cards: Sequence[Card]) -> Iterator[tuple[Card, Message]]:
    """Each player that a second integration also brings, and each forecast after the first."""
    alike: dict[tuple[str, object], list[Card]] = defaultdict(list)
    for card in cards:
        if card.item.domain == "media_player":
            alike[folded(card.item.name), card.item.area].append(card)
        elif card.type == "weather":
            alike["", None].append(card)
    for group in alike.values():
        best = max(group, key=_ability)
        for card in group:
            is_another_source = card.type == "weather" or card.item.platform != best.item.platform
            if card is not best and is_another_source and not is_called_something(card.item):
                yield card, _said_twice()


def _ability(card: Card) -> tuple[bool, bool, int]:
    features = int(card.item.report.number("supported_features") or 0)
    is_direct = card.item.platform not in ("music_assistant", "dlna_dmr")
    return is_called_something(card.item), is_direct, features.bit_count()
