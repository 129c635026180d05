"""The form for one entry of the house file: what it shows, and the change that it asks for."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from typing import Any

from multidict import MultiDict

from dobby.channels.web.admin.forms import SECTIONS
from dobby.channels.web.admin.inputs import Input
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.problems import Problem
from dobby.house.adoption import free_id, id_from
from dobby.house.document import Mistake, Place
from dobby.house.editing import Patch
from dobby.house.file_warnings import namesake
from dobby.house.knowledge import Knowledge
from dobby.house.merging import inherited
from dobby.house.model import House
from dobby.house.scalars import as_key
from dobby.values.locale import Locale
from dobby.values.text import folded
from dobby.values.units import Scale
from dobby.wording import Message, all_of, say, verbatim

_NAMED_BY_KEY = ("rooms", "floors", "scenes")
_A_SCALE = re.compile(r"(?<=\d)\s*°?\s*([CF])\b", re.IGNORECASE)


class EntryForm(FormState):
    """The form for one entry. With no `key`, it is for a new one, or for a part with only one."""

    def __init__(self, house: House, locale: Locale, part: str, key: str | None) -> None:
        if part not in SECTIONS:
            raise Problem(404, say("The house file has no such part."))
        self.house, self.part, self.key, self.section = house, part, key, SECTIONS[part]
        entries = self.section.entries(house) if self.section.entries else None
        if self.section.wording and key is not None and key not in (entries or {}):
            raise Problem(404, self.section.wording.no_such)
        self.entry = (
            (house if part == "house" else getattr(house, part))
            if entries is None
            else entries.get(key or "")
        )
        self.inputs = self.section.inputs(house, self.entry)
        super().__init__({it.name: it.shown(self.entry, house, locale) for it in self.inputs})
        self.is_removing = False
        self._written = house  # The file alone.
        self._inherited: dict[str, Any] = {}
        self.warned = ""  # The relay whose warning the page shows.
        self._place: tuple[str, ...] = (
            () if part == "house" else (part, key) if key and entries else (part,)
        )

    @property
    def is_written(self) -> bool:
        """Whether the entry is in the file. A room that only its devices name is not."""
        if self.section.entries:
            return self.key in getattr(self._written, self.part)
        return self.part == "model" and self.entry is not None

    def inherit(self, written: House, known: Knowledge | None) -> None:
        """Take Home Assistant's values as the defaults, which are shown and never written."""
        self._written = written
        self._inherited = inherited(written, known, self.part, self.key) if self.key else {}
        self.inputs = [self._with_its_default(it) for it in self.inputs]

    def offer_users(self, users: Mapping[str, str]) -> None:
        """Offer these of Home Assistant's users, whose names are given by id, for `ha_user`."""
        named = {key: verbatim(name) for key, name in users.items()}
        self.inputs = [
            replace(it, options={**it.options, **named}) if it.name == "ha_user" else it
            for it in self.inputs
        ]

    def _with_its_default(self, each: Input) -> Input:
        match each.name, self._inherited.get(each.name):
            case "name" | "room", str() as value:
                hint = say("Left empty, it follows Home Assistant: {value}", value=value)
            case "aliases", [_, *_] as names:
                hint = say(
                    "With commas between them. These come from Home Assistant: {names}",
                    names=all_of(names),
                )
            case _:
                return each
        return replace(each, hint=hint)

    def _leave_out_the_inherited(self, changes: dict[str, Any]) -> None:
        for name in changes.keys() & self._inherited.keys():
            value, default = changes[name], self._inherited[name]
            if name == "aliases":
                changes[name] = [it for it in value or () if it not in default] or None
            elif name == "hidden":
                changes[name] = None if bool(value) == default else bool(value)
            elif value == default:
                changes[name] = None

    def fill_in(self, fields: MultiDict[str]) -> bool:
        """Take what was typed, and return whether it may be saved."""
        self.is_removing = "remove" in fields and self.is_written
        return self.take(self.typed(fields), fields)

    def typed(self, fields: MultiDict[str]) -> dict[str, Any]:
        return {it.name: it.typed(fields) for it in self.inputs}

    def patch(self, past_people: Set[str], scale: Scale | None) -> Patch | None:
        """Return the change, or None if the form has an error. No past person's id is reused."""
        changes: dict[str, Any] = {}
        for each in self.inputs:
            if self.values[each.name] != self.shown[each.name]:
                typed = self._without_scale(each, scale)
                _put(changes, each.path, each.written(typed, self.house))
        self._refuse_clashes()
        if self.errors:
            return None
        for key, limits in list(changes.get("limits", {}).items()):
            if not any(limits.values()):
                changes["limits"][key] = None
        if "limits" in changes and not any(
            it for name, it in self.values.items() if name.startswith("limits.")
        ):
            changes["limits"] = None
        if self.part in ("rooms", "floors") and self.entry and "name" in changes:
            self._keep_the_old_name(changes)
        self._leave_out_the_inherited(changes)
        if (
            self.section.entries
            and self.key is None
            and not self._choose_an_id(changes, past_people)
        ):
            return None
        return self._nested(changes) if changes or self.entry is None else {}

    def removal(self) -> Patch:
        return self._nested(None)

    def blame(self, mistakes: Iterable[Mistake]) -> None:
        """Put each mistake beside the input that holds it, or else at the top of the form."""
        for mistake in mistakes:
            place, within = mistake.place, mistake.place[len(self._place) :]
            is_here = place[: len(self._place)] == self._place
            name = next((it.name for it in self.inputs if is_here and it.holds(within)), None)
            why = mistake.sentence
            if name is None:
                where = self._described(place)
                why = say("That would leave a mistake in {entry}: {why}", entry=where, why=why)
            elif mistake.is_missing:
                why = say("This is needed.")
            if name == "steps" and within[1:] and isinstance(within[1], int):
                why = in_step(within[1], why)
            self.errors.setdefault(name, why)

    def _described(self, place: Place) -> Message:
        section = SECTIONS.get(str(place[0])) if place[1:] else None
        entries = section.entries(self.house) if section and section.entries else {}
        if section and section.wording and (entry := entries.get(str(place[1]))):
            return section.wording.called(entry.name)
        return say("the house file")

    def _keep_the_old_name(self, changes: dict[str, Any]) -> None:
        """Keep a room's or a floor's old name as an alias, since other entries may use it."""
        old = self.shown["name"]
        if folded(old) not in (folded(self.key or ""), folded(changes["name"] or "")):
            aliases = changes.get("aliases", getattr(self.entry, "aliases", ())) or ()
            changes["aliases"] = list(dict.fromkeys([*aliases, old]))

    def _without_scale(self, each: Input, scale: Scale | None) -> Any:
        """Return what was typed. A range may name the house's scale, as the pages do."""
        typed = self.values[each.name]
        if each.path[-1] != "range" or not scale:
            return typed
        if any(it.upper() != scale for it in _A_SCALE.findall(typed)):
            self.errors[each.name] = say(
                "Write it in °{scale}, which this house uses.", scale=str(scale)
            )
        return _A_SCALE.sub("", typed)

    def _refuse_clashes(self) -> None:
        """Only a name that this edit brings in counts, so an old clash blocks no other change."""
        room = self.values.get("room", "") if self.part == "devices" else ""
        has_moved = self.part == "devices" and room != self.shown["room"]
        for field in ("name", "aliases"):
            names, old = (_names_in(field, it.get(field, "")) for it in (self.values, self.shown))
            for name in names if has_moved else [it for it in names if it not in old]:
                if other := namesake(self.house, self.part, self.key, name, room):
                    self.errors[field] = say(
                        "“{name}” already means {other}. Choose another name.",
                        name=name,
                        other=other,
                    )

    def _choose_an_id(self, changes: dict[str, Any], past_people: Set[str]) -> bool:
        assert self.section.entries
        assert self.section.wording
        name, taken = self.values["name"], {*self.section.entries(self.house)}
        key = name if self.part in _NAMED_BY_KEY else id_from(name)
        if not key:
            self.errors["name"] = say("This is needed, with a letter or a digit in it.")
        elif self.part in _NAMED_BY_KEY and as_key(key) in taken:
            self.errors["name"] = self.section.wording.name_taken
        elif self.part not in _NAMED_BY_KEY:
            key = free_id(
                key,
                taken | set(past_people)
                if self.part == "people"
                else {*self.house.devices, *self.house.groups},
            )
        would_follow = self.part == "devices" and self.house.follow_home_assistant
        is_implied = name == as_key(key).replace("_", " ") and not would_follow
        if is_implied and self.part != "people" and len(changes) > 1:
            del changes["name"]
        self._place = (self.part, as_key(key))
        return not self.errors

    def _nested(self, value: Any) -> Patch:
        for step in reversed(self._place):
            value = {step.replace("_", " ") if self.part in _NAMED_BY_KEY else step: value}
        return dict(value)


def in_step(index: int, problem: Message) -> Message:
    """Return a problem with the number of the scene's step that has it."""
    return say("Step {number}: {problem}", number=index + 1, problem=problem)


def _names_in(field: str, text: str) -> list[str]:
    names = text.split(",") if field == "aliases" else [text]
    return [name.strip() for name in names if name.strip()]


def _put(changes: dict[str, Any], path: tuple[str, ...], value: object) -> None:
    for step in path[:-1]:
        changes = changes.setdefault(step, {})
    changes[path[-1]] = value
