"""Home Assistant's compressed entity stream, unfolded into whole reports. No I/O."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from dobby.values.reports import Report, as_number
from dobby.values.text import scrub
from dobby.values.units import Scale


@dataclass(frozen=True)
class Config:
    scale: Scale
    time_zone: str
    running: bool  # Until it is, an entity that is absent may only be late.
    place: tuple[float, float] | None = None

    @classmethod
    def parse(cls, raw: Mapping[str, Any]) -> "Config":
        scale = Scale.named(raw["unit_system"]["temperature"])
        if scale is None:
            raise ValueError("its temperature unit is neither °C nor °F")
        # A home whose location was never set lies at 0, 0.
        place = as_number(raw.get("latitude")) or 0, as_number(raw.get("longitude")) or 0
        running = raw.get("state", "RUNNING") == "RUNNING"
        return cls(scale, raw["time_zone"], running, place if any(place) else None)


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
        self.state = scrub(str(added.get("s", self.state)))
        merged = {**self.attributes, **added.get("a", {})}  # A copy: reports cross threads.
        self.attributes = {name: value for name, value in merged.items() if name not in removed}
        # The context is a diff too. A bare string is a new id under the same user and parent.
        context = added.get("c", {})
        self.context |= {"id": context} if isinstance(context, str) else context


class Entities:
    """One subscription's view of the entities."""

    def __init__(self, own_user: str | None) -> None:
        self._own_user = own_user
        self._entities: dict[str, _Entity] = {}

    def __contains__(self, entity: str) -> bool:
        return entity in self._entities

    def apply(
        self, event: Mapping[str, Any], config: Config
    ) -> Iterator[tuple[str, Report | None]]:
        """Each entity that the event touches, with None for one that has gone."""
        for name in event.get("r", ()):
            self._entities.pop(name, None)
            yield name, None
        for name, whole in event.get("a", {}).items():
            entity = self._entities[name] = _Entity()
            entity.apply(whole, [])
            yield name, self._report(entity, config)
        for name, change in event.get("c", {}).items():
            entity = self._entities[name]
            entity.apply(change.get("+", {}), change.get("-", {}).get("a", []))
            yield name, self._report(entity, config)

    def _report(self, entity: _Entity, config: Config) -> Report:
        # Dobby's own context sticks to an entity for five seconds whoever acts, so it proves
        # nothing. Somebody else's is evidence.
        origin, user = None, entity.context.get("user_id")
        if user and user != self._own_user:
            origin = scrub(f"user:{user}")
        elif entity.context.get("parent_id"):
            origin = "automation"
        return Report(entity.state, entity.attributes, config.scale, origin, config.time_zone)
