"""Home Assistant's compressed entity stream, unfolded into whole reports. No I/O."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from dobby.values.reports import Report, Unknown, as_number
from dobby.values.text import scrub, scrub_json
from dobby.values.units import Scale
from dobby.wording.language_codes import nearest_code

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
# Each holds a token that opens a camera or a player's artwork to anybody.
_SECRET = ("access_token", "entity_picture", "entity_picture_local")


def parse_json(frame: str | bytes) -> Any:
    """All of Home Assistant's text comes through here, so none holds a NUL or broken Unicode."""
    return json.loads(scrub_json(frame if isinstance(frame, str) else frame.decode()))


@dataclass(frozen=True)
class Config:
    """The part of Home Assistant's configuration that Dobby uses."""

    scale: Scale
    time_zone: str
    running: bool  # Until it is, an entity that is absent may only be late.
    place: tuple[float, float] | None = None
    country: str | None = None  # Such as "US".
    language: str = "en"  # The nearest that can be chosen in a house file.

    @classmethod
    def parse(cls, raw: Mapping[str, Any]) -> "Config":
        scale = Scale.named(raw["unit_system"]["temperature"])
        if scale is None:
            raise ValueError("its temperature unit is neither °C nor °F")
        # A home whose location was never set lies at 0, 0.
        place = as_number(raw.get("latitude")) or 0, as_number(raw.get("longitude")) or 0
        running = raw.get("state", "RUNNING") == "RUNNING"
        country = raw["country"] if isinstance(raw.get("country"), str) else None
        language = nearest_code(str(raw.get("language"))) or "en"
        return cls(
            scale, raw["time_zone"], running, place if any(place) else None, country, language
        )


@dataclass(frozen=True)
class Rejection:
    """Home Assistant's answer to something that it would not do."""

    code: str
    message: str

    @classmethod
    def parse(cls, result: Mapping[str, Any]) -> "Rejection | None":
        if result["success"]:
            return None
        message = scrub(str(result["error"].get("message", "")), 200)
        return cls(str(result["error"].get("code")), message.removeprefix("Validation error: "))


@dataclass
class _Entity:
    state: str = "unknown"
    attributes: dict[str, Any] = field(default_factory=dict)
    context: dict[str, Any] = field(default_factory=dict)

    def apply(self, added: Mapping[str, Any], removed: list[str]) -> None:
        if "s" in added:
            self.state = "unknown" if added["s"] is None else scrub(str(added["s"]))
        if "a" in added or removed:
            merged = {**self.attributes, **added.get("a", {})}  # A copy: reports cross threads.
            dropped = (*removed, *_SECRET)
            self.attributes = {name: value for name, value in merged.items() if name not in dropped}
        # The context is a diff too. A bare string is a new id under the same user and parent.
        context = added.get("c") or {}
        self.context |= {"id": context} if isinstance(context, str) else context


class Entities:
    """One subscription's view of the entities."""

    def __init__(self, own_user: str | None, iot_classes: Mapping[str, str] | None = None) -> None:
        self._own_user = own_user
        self._iot_classes = {} if iot_classes is None else iot_classes
        self._entities: dict[str, _Entity] = {}

    def __contains__(self, entity: str) -> bool:
        return entity in self._entities

    def agrees_with(self, other: "Entities", name: str) -> bool:
        """Whether both have the entity, with the same state and attributes."""
        ours, theirs = self._entities.get(name), other._entities.get(name)
        if ours is None or theirs is None:
            return False
        return (ours.state, ours.attributes) == (theirs.state, theirs.attributes)

    def apply(
        self, event: Mapping[str, Any], config: Config
    ) -> Iterator[tuple[str, Report | Unknown | None]]:
        """Each entity that the event touches, with None for one that has gone.

        One whose part makes no sense, or is a diff with nothing to build on, is UNREADABLE. It is
        then forgotten, since later diffs would build on that one.
        """
        for name in event.get("r", ()):
            self._entities.pop(name, None)
            yield name, None
        for name, whole in event.get("a", {}).items():
            self._entities[name] = _Entity()
            yield name, self._changed(name, {"+": whole}, config)
        for name, change in event.get("c", {}).items():
            yield name, self._changed(name, change, config)

    def _changed(self, name: str, change: Any, config: Config) -> Report | Unknown:
        try:
            entity = self._entities[name]
            entity.apply(change.get("+", {}), change.get("-", {}).get("a", []))
        except MALFORMED:
            self._entities.pop(name, None)
            return Unknown.UNREADABLE
        # Dobby's own context sticks to an entity for five seconds whoever acts, so it proves
        # nothing. Somebody else's is evidence.
        origin, user = None, entity.context.get("user_id")
        if user and user != self._own_user:
            origin = scrub(f"user:{user}")
        elif entity.context.get("parent_id"):
            origin = "automation"
        return Report(
            entity.state,
            entity.attributes,
            config.scale,
            origin,
            config.time_zone,
            self._iot_classes.get(name),
        )
