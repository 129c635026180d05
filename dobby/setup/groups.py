"""Home Assistant's groups, which become names for their members and not further cards."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from dobby.hass.discovery import is_a_relay, kind_of
from dobby.hass.inventory import Inventory, Item
from dobby.hass.name_words import is_serial, lowered, words_of
from dobby.values.text import folded

_GROUPED = ("light", "switch", "cover", "fan", "media_player")
_KIND_WORDS = re.compile(
    r"\b(all|the|every|group|lights?|lighting|blinds?|covers?|shades?|fans?|speakers?|switches)\b"
)


@dataclass(frozen=True)
class SuggestedGroup:
    """One of Home Assistant's groups, as a name for its members."""

    name: str
    aliases: tuple[str, ...]
    entities: tuple[str, ...]


def members(inventory: Inventory, group: Item) -> list[str]:
    """The entities in it that are no groups themselves, at any depth."""
    found, waiting = [], [group.entity]
    for entity in waiting:
        item = inventory.by_entity.get(entity)
        inner = (
            (*item.report.words("entity_id"), *item.report.words("group_entities")) if item else ()
        )
        waiting += [it for it in dict.fromkeys(inner) if it not in waiting]
        if not inner and entity != group.entity:
            found.append(entity)
    return found


def stands_for_its_members(inventory: Inventory, group: Item) -> bool:
    """Whether it is the only way to them, as for the hidden bulbs of one chandelier.

    A command to a group would get round the limits of a door, or of a relay that opens one.
    """
    inside = [inventory.by_entity.get(it) for it in members(inventory, group)]
    if group.domain not in _GROUPED or not inside:
        return False
    return all(it and it.is_hidden and not _might_open(inventory, it) for it in inside)


def _might_open(inventory: Inventory, item: Item) -> bool:
    suspects = inventory.beside(item) if is_a_relay(item) else [item]
    return any((kind := kind_of(it)) and kind.secures for it in suspects)


def named_groups(
    inventory: Inventory, groups: list[Item], offered: Set[str], names: Mapping[str, str]
) -> Iterator[SuggestedGroup]:
    """Those with a name that says more than "the kitchen lights" does, and that nothing has."""
    areas = {it.area for it in inventory.items if it.area}
    places = [*areas, *(area.floor for area in areas if area.floor)]
    plain = {"", *(folded(name) for it in places for name in (it.name, *it.aliases))}
    taken = set(map(folded, names.values()))
    for group in groups:
        inside = members(inventory, group)
        if group.domain not in _GROUPED or not inside or not offered >= set(inside):
            continue
        useful = []
        for name in (group.name.replace("_", " ").strip(), *group.aliases):
            is_implied = folded(_KIND_WORDS.sub("", lowered(name)).strip()) in plain
            if not (is_implied or folded(name) in taken or any(map(is_serial, words_of(name)))):
                taken.add(folded(name))
                useful.append(name)
        if useful:
            yield SuggestedGroup(useful[0], tuple(useful[1:]), tuple(inside))
