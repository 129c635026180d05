"""A watch's whole condition: a check, with any time to check it and whatever else must be so."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import time, timedelta
from typing import Any, TypeAlias

from dobby.standing.proviso import Proviso
from dobby.understanding.english import time_words
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Words
from dobby.understanding.frames import Frame, PartKind
from dobby.understanding.parsers.grammar.condition_phrases import is_a_range
from dobby.understanding.resolve.check_times import check_time_in
from dobby.understanding.resolve.conditions import ConditionResolver, Found
from dobby.understanding.resolve.hour_ranges import hours_in
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.provisos import ProvisoResolver, opposite_of
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.understanding.work_limit import spend
from dobby.values.hours import Hours
from dobby.watches.condition import Condition
from dobby.wording import say

Resolved: TypeAlias = tuple[Found, Frame]

_JOINS = re.compile(
    r"((but|and) )?(only )?(while|whilst|when|whenever|if|after|with|once|(as|so) long as"
    r"|provided( that)?|even though|although|though)|and( yet)?|but"
)
_JOINS_THE_OPPOSITE = re.compile(r"(but )?unless|(except|but not) (when|while|if)")
_OF_A_TIME = re.compile(r"\d|noon|night|day|morning|evening|weekend|sun|dusk|dawn|dark|hour")
_NO_TIME_OF_DAY = [
    (lead, *it.split()) for lead in ("at", "by") for it in ("bedtime", "bed time", "dinner time")
]
_SPELLS = {
    "today": Hours(),
    "this morning": Hours(time(6), time(12)),
    "this afternoon": Hours(time(12), time(18)),
    "this evening": Hours(time(18), time.min),
    "tonight": Hours(time(18), time(6)),
}
_LONGEST_JOIN, _LONGEST_TIME = 4, 10


@dataclass(frozen=True)
class WatchConditionResolver:
    """Takes a condition's outer parts off, until what is left reads as one check."""

    conditions: ConditionResolver
    frames: Callable[[Words], Iterable[Frame]]  # The condition frames of some words.
    calendar: Calendar

    def resolve(self, words: Words) -> Resolved | None:
        """The first reading that can be watched for, or else the one that best says why not."""
        return _best(self._readings(words))

    def _readings(self, words: Words) -> Iterator[Resolved | None]:
        # "Still open in ten minutes" is a time to check, though it reads as a length too.
        is_a_check = "still" in words and "in" in words
        yield from () if is_a_check else self._untimed(words)
        for rest, parts in self._without_its_time(words):
            yield _with(_best(self._untimed(rest)), **parts)
        yield from self._untimed(words) if is_a_check else ()

    def _untimed(self, words: Words) -> Iterator[Resolved | None]:
        yield self._one_check(words)
        for first, join, second in _halves(words):
            provisos = ProvisoResolver(self.conditions, self.frames)
            # In "nobody is home and the door opens", the door is what is watched.
            if join in ("and", "but") and isinstance(provisos.about_people(first), Proviso):
                yield self._provided(second, first, join)
            yield self._provided(first, second, join)
            # A proviso has no length, so the half that has one is what is watched.
            if (
                join == "and"
                and "for" in second
                and not provisos.about_people(second[: second.index("for")])
            ):
                yield self._provided(second, first, join)

    def _provided(self, own: Words, other: Words, join: str) -> Resolved | None:
        timed = (
            _with(self._one_check(rest), **parts) for rest, parts in self._without_its_time(own)
        )
        found = self._one_check(own)
        found = found if found and isinstance(found[0], tuple) else _best(timed)
        if not (found and isinstance(conditions := found[0], tuple)):
            return None
        is_about_it = other[0] in ("it", "its") and not conditions[1:]
        it = conditions[0].device if is_about_it and not conditions[0].is_of_any_device else None
        proviso = ProvisoResolver(replace(self.conditions, device=it), self.frames).resolve(other)
        if not isinstance(proviso, Proviso):
            return (proviso, found[1]) if proviso else None
        if conditions[0].proviso:
            return None
        is_opposite = _JOINS_THE_OPPOSITE.fullmatch(join)
        return _with(found, proviso=opposite_of(proviso) if is_opposite else proviso)

    def _one_check(self, words: Words) -> Resolved | None:
        provisos = ProvisoResolver(self.conditions, self.frames)
        about = provisos.about_people(words)
        if about is None or self.conditions.device:
            return self.conditions.resolve(self.frames(words))
        frame = Frame(PartKind.CONDITION, {"words": words})
        if isinstance(about, Unwatchable):
            return about, frame
        each = tuple(Condition(**vars(it)) for it in about.checks)
        if about.any_one or not each[1:]:  # Nobody needs telling that they have come home.
            return tuple(it for it in each if not provisos.is_the_speaker(it)) or each, frame
        return (replace(each[0], proviso=Proviso(about.checks[1:])),), frame

    def _without_its_time(self, words: Words) -> Iterator[tuple[Words, dict[str, Any]]]:
        """Each way that the words could end with a time, and the part of a condition that it is."""
        for at in range(max(1, len(words) - _LONGEST_TIME), len(words)):
            rest, tail = words[:at], words[at:]
            spell = _SPELLS.get(" ".join(tail))
            if tail in _NO_TIME_OF_DAY or (spell and "still" in rest):
                raise NoSuchDate(say("Give the time to check, such as “at 10 pm”."))
            if spell:
                yield rest, self._only_during(spell)
                continue
            if (
                tail[-1] == "once"
                or not _OF_A_TIME.search(said := time_words.in_digits(tail))
                or is_a_range(words, at)
            ):
                continue
            spend(40)
            if check_time := check_time_in(tail, self.calendar, may_be_a_delay="still" in rest):
                yield rest, {"at": check_time}
            elif tail[0] == "for" and (lasts := time_words.length(said.removeprefix("for "))):
                yield rest, {"lasts": lasts}
            elif hours := hours_in(tail, self.calendar.today):
                yield rest, {"hours": hours}

    def _only_during(self, hours: Hours) -> dict[str, Any]:
        """The parts of a condition that lasts for the present or coming spell of these hours."""
        locale, now = self.calendar.locale, self.calendar.now
        if hours.start == hours.end:
            return {"ends": locale.at(self.calendar.today + timedelta(1))}
        period = hours.periods(now, locale)[0]
        if locale.date(period.start) > self.calendar.today:
            raise NoSuchDate(say("That part of today has passed."))
        return {"hours": hours, "ends": period.end}


def _halves(words: Words) -> Iterator[tuple[Words, str, Words]]:
    for at in range(1, len(words) - 1):
        for end in range(min(at + _LONGEST_JOIN, len(words) - 1), at, -1):
            join = " ".join(words[at:end])
            if _JOINS.fullmatch(join) or _JOINS_THE_OPPOSITE.fullmatch(join):
                yield words[:at], join, words[end:]
                break


def _best(readings: Iterable[Resolved | None]) -> Resolved | None:
    """A later refusal is of fewer words, so it is nearer to the cause."""
    declined = None
    for found in filter(None, readings):
        if isinstance(found[0], tuple):
            return found
        if declined is None or not (
            isinstance(declined[0], Unwatchable) and not declined[0].device
        ):
            declined = found
    return declined


def _with(found: Resolved | None, **parts: Any) -> Resolved | None:
    if found and isinstance(found[0], tuple):
        return tuple(replace(it, **parts) for it in found[0]), found[1]
    return found
