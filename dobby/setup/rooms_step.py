"""The rooms step: the suggested devices, with the owner's ticks and names on top."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from dobby.house.adoption import FoundDevice
from dobby.setup.draft import Draft
from dobby.setup.fields import wrong_with_name
from dobby.setup.suggestion import LeftOut, SuggestedDevice, Suggestion
from dobby.values.text import folded, scrub
from dobby.wording import Message, say

MOST_ON_A_PAGE = 300  # Devices, so that a page stays light for a phone.


@dataclass(frozen=True)
class RoomPart:
    """A room's devices, or as many of them as fit on one page."""

    room: str | None
    devices: list[SuggestedDevice]


def paged(devices: Iterable[SuggestedDevice]) -> list[list[RoomPart]]:
    """Return at least one page. A room is split only if it alone would overfill one."""
    rooms: dict[str | None, list[SuggestedDevice]] = {}
    for device in devices:
        rooms.setdefault(device.found.room, []).append(device)
    pages: list[list[RoomPart]] = [[]]
    for room, own in rooms.items():
        own.sort(key=lambda device: not device.is_ticked)
        for start in range(0, len(own), MOST_ON_A_PAGE):
            part = RoomPart(room, own[start : start + MOST_ON_A_PAGE])
            if sum(len(it.devices) for it in (*pages[-1], part)) > MOST_ON_A_PAGE:
                pages.append([])
            pages[-1].append(part)
    return pages


def by_reason(left_out: Iterable[LeftOut]) -> list[tuple[Message, list[str]]]:
    """Return each reason for not offering something, with the names that it applies to."""
    groups: list[tuple[Message, list[str]]] = []
    for entity in left_out:
        if names := next((names for reason, names in groups if reason == entity.reason), None):
            names.append(entity.name)
        else:
            groups.append((entity.reason, [entity.name]))
    return groups


class RoomsStep:
    """The form's pages and values."""

    def __init__(self, suggestion: Suggestion, draft: Draft) -> None:
        self.pages = paged(suggestion.devices)
        self._devices = {device.found.entity: device for device in suggestion.devices}
        self._draft = draft

    def values(self, page: int) -> dict[str, Any]:
        """Return a page's ticks and names, by the name of each input."""
        values: dict[str, Any] = {}
        for device in (device for part in self.pages[page] for device in part.devices):
            entity = device.found.entity
            values[f"take.{entity}"] = self._draft.ticks.get(entity, device.is_ticked)
            values[f"name.{entity}"] = self._draft.names.get(entity, device.found.name)
        return values

    def take(self, values: Mapping[str, Any]) -> None:
        """Put in the draft what differs from the suggestion. A cleared name goes back to that."""
        for entity, device in self._devices.items():
            if f"name.{entity}" not in values:
                continue
            self._draft.ticks.pop(entity, None)
            self._draft.names.pop(entity, None)
            if (is_ticked := values[f"take.{entity}"]) != device.is_ticked:
                self._draft.ticks[entity] = is_ticked
            name = " ".join(scrub(values[f"name.{entity}"]).split())
            if name and name != device.found.name:
                self._draft.names[entity] = name

    def chosen(self) -> list[FoundDevice]:
        return [
            device.found.renamed(self._draft.names.get(entity, device.found.name))
            for entity, device in self._devices.items()
            if self._draft.ticks.get(entity, device.is_ticked)
        ]

    @property
    def errors(self) -> dict[str, Message]:
        """By the name of each input. Only a name that the owner typed is held against them."""
        chosen, errors = self.chosen(), {}
        namesakes = Counter((find.room, folded(find.name)) for find in chosen)
        for find in (find for find in chosen if find.is_renamed):
            if wrong := wrong_with_name(find.name):
                errors[f"name.{find.entity}"] = wrong
            elif namesakes[find.room, folded(find.name)] > 1:
                errors[f"name.{find.entity}"] = say("Another device here has this name.")
        return errors

    def first_page_with_an_error(self) -> int | None:
        errors = self.errors.keys()
        wrong = (page for page in range(len(self.pages)) if errors & self.values(page).keys())
        return next(wrong, None)
