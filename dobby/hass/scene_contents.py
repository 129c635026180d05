"""What one of Home Assistant's scenes would touch, through any groups and scenes inside it."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from dobby.hass.inventory import Inventory, Item
from dobby.hass.name_words import is_named_for_a_way_in

_ALWAYS_A_WAY_IN = ("lock", "alarm_control_panel")
_OPAQUE = ("script", "button", "input_button", "automation")
_ONLY_REPORTS = ("sensor", "binary_sensor", "event", "update")
# Integrations for lighting systems, whose bridges have nothing else to put in a scene.
_LIGHTING = ("hue", "lifx_cloud")


@dataclass(frozen=True)
class SceneContents:
    """Every entity that a scene may set, and what is wrong with that."""

    entities: frozenset[str]
    holds_a_way_in: bool  # A lock, a garage door, a gate, an alarm, or a relay beside one.
    is_opaque: bool  # It may set more than these.


class SceneReader:
    """Reads scenes from one inventory. `ways_in` are the entities that could let somebody in."""

    def __init__(self, inventory: Inventory, ways_in: Set[str]) -> None:
        self._inventory = inventory
        self._ways_in = ways_in

    def contents(self, scene: str) -> SceneContents:
        entities = self.reach_of(scene) - {scene}
        return SceneContents(
            entities,
            holds_a_way_in=any(map(self.is_a_way_in, entities)),
            is_opaque=any(map(self._is_opaque, (scene, *entities))),
        )

    def is_a_way_in(self, entity: str) -> bool:
        return entity in self._ways_in or _domain(entity) in _ALWAYS_A_WAY_IN

    def reach_of(self, entity: str) -> frozenset[str]:
        """The entity, and all that a command to it is passed on to. Groups may form a loop."""
        found, waiting = {entity}, [entity]
        while waiting:
            if item := self._inventory.by_entity.get(waiting.pop()):
                new = set(self._members(item)) - found
                found |= new
                waiting += new
        return frozenset(found)

    def _is_opaque(self, entity: str) -> bool:
        item = self._inventory.by_entity.get(entity)
        if item is None:
            return _domain(entity) in ("scene", *_OPAQUE)
        if is_named_for_a_way_in(item):  # A name proves nothing, so an owner may still allow it.
            return True
        # A group that is unavailable lists nothing, and may be back by the time of the call.
        has_members = item.domain in ("scene", "group") or item.platform == "group"
        return item.domain in _OPAQUE or (has_members and not any(self._members(item)))

    def _members(self, item: Item) -> Iterator[str]:
        listed = _listed(item)
        yield from listed
        if item.domain == "scene" and not listed:
            yield from self._lights_behind(item)
        if item.platform == "switch_as_x":
            yield from (it.entity for it in self._inventory.beside(item) if it.domain == "switch")

    def _lights_behind(self, scene: Item) -> list[str]:
        """For a scene that lists nothing: the lights that it may set, if it can set no more.

        One light on its hardware shows nothing, since a hub for anything may have a status lamp.
        A group of lights shows that the hardware is a room of a lighting system.
        """
        beside = [
            it for it in self._inventory.beside(scene) if it.domain not in ("scene", *_ONLY_REPORTS)
        ]
        is_a_room_of_lights = all(
            it.domain == "light" and {*map(_domain, _listed(it))} == {"light"} for it in beside
        )
        if beside and is_a_room_of_lights:
            return [it.entity for it in beside]
        if scene.platform not in _LIGHTING:
            return []
        return [
            it.entity
            for it in self._inventory.items
            if it.domain == "light"
            and it.platform == scene.platform
            and (scene.area is None or it.area in (None, scene.area))
        ]


def _listed(item: Item) -> tuple[str, ...]:
    return (*item.report.words("entity_id"), *item.report.words("group_entities"))


def _domain(entity: str) -> str:
    return entity.partition(".")[0]
