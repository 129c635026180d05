"""Questions about the past, answered from the record. Each answer says what it could not see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from dobby.devices.fields import Field
from dobby.house.sections import Device
from dobby.readings.latest import View
from dobby.record import history
from dobby.record.connections import Queries
from dobby.record.history import Change
from dobby.values.periods import Period
from dobby.values.text import capital, listing
from dobby.values.units import rough_duration

_MOST_DEVICES, _MOST_CHANGES = 6, 12
_WORTH_SAYING = 1  # Second. Less is a reload or a reconnect.
_HOW = {"card": "by its card", "api": "through the API", "model": "through the AI"}


class Asks(StrEnum):
    WHO = "who"
    WHEN = "when"
    COUNT = "count"
    DURATION = "duration"
    LOWEST = "lowest"
    HIGHEST = "highest"
    MEAN = "mean"
    USED = "used"  # How far a meter went up.
    HAPPENED = "happened"


@dataclass(frozen=True)
class Subject:
    device: str
    field: str | None = None
    claim: str | None = None  # Such as "open": one of its field's claims.


@dataclass(frozen=True)
class Past:
    asks: Asks
    subjects: tuple[Subject, ...]
    period: Period | None = None

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(subject.device for subject in self.subjects))


def by_whom(change: Change, view: View) -> str:
    """A guest sees only their own lines, so they learn nobody else's name here either."""
    if change.cause == "found":
        return "Dobby did not see it happen"
    if change.speaker is None:
        if change.origin == "automation":
            return "an automation in Home Assistant did it"
        return (
            "someone did it in Home Assistant" if change.origin else "it was changed outside Dobby"
        )
    is_shown = not view.reader.own_only or change.person == view.person
    cause = change.cause_kind not in (None, "message") and f"by {change.cause_kind}"
    how = cause or _HOW.get(change.channel or "", "in words")
    return f"{change.speaker if is_shown else 'someone in the house'} asked for it, {how}"


class Historian:
    def __init__(self, queries: Queries, view: View, now: datetime) -> None:
        self._queries = queries
        self._view = view
        self._now = now

    async def answer(self, past: Past) -> str:
        locale, period = self._view.locale, past.period
        if period and period.start >= self._now:
            return f"That has not happened yet: it is {locale.span(period)}."
        period = period and Period(period.start, min(period.end, self._now))
        today = Period(locale.at(locale.date(self._now)), self._now)
        if past.asks is Asks.HAPPENED:
            return await self._happened(past.devices, period or today)
        is_about_last = past.asks in (Asks.WHO, Asks.WHEN) or (
            past.asks is Asks.DURATION and not period
        )
        period = period if is_about_last else period or today
        said = [f"{capital(locale.span(period))}:"] if period else []
        for subject in past.subjects[:_MOST_DEVICES]:
            if (field := self._field(subject, past.asks)) is None:
                said.append(f"{self._name(subject.device)} has no such reading.")
            elif is_about_last or period is None:
                said.append(await self._last(subject, field, past.asks, period))
            else:
                said.append(await self._tally(subject, field, past.asks, period))
        if (more := len(past.subjects) - _MOST_DEVICES) > 0:
            said.append(f"There are {more} more: name a room or a device.")
        return " ".join(said)

    def _device(self, key: str) -> Device:
        return self._view.house.devices[key]

    def _name(self, key: str) -> str:
        return capital(self._device(key).called)

    def _field(self, subject: Subject, asks: Asks) -> Field | None:
        fields, state = self._device(subject.device).kind.fields, self._view[subject.device].state
        if subject.claim:
            able = [it for it in fields if subject.claim in it.claims]
            return next((it for it in able[::-1] if it.name in state), next(iter(able), None))
        if subject.field:
            able = [it for it in fields if it.name == subject.field]
        elif asks in (Asks.LOWEST, Asks.HIGHEST, Asks.MEAN, Asks.USED):
            able = [it for it in fields if it.unit]
        else:
            able = [it for it in fields if not it.measured] or list(fields)
        return next((it for it in able if it.name in state), next(iter(able), None))

    async def _last(self, subject: Subject, field: Field, asks: Asks, period: Period | None) -> str:
        key, locale, until = subject.device, self._view.locale, period.end if period else self._now
        words, name = field.claims.get(subject.claim or "", ()), self._name(key)
        fields = (
            [field] if subject.claim or subject.field else _changeable(self._device(key)) or [field]
        )
        found = [
            await history.last_change(self._queries, key, it.name, words, until) for it in fields
        ]
        change = max(filter(None, found), key=lambda it: (it.cause != "found", it.at), default=None)
        if change is None or (period and change.at < period.start):
            unseen = await self._unseen(key, period) if period else ""
            what = f"become {subject.claim}" if words else "change"
            return f"I have not seen {self._device(key).called} {what}.{unseen}"
        what, when = self._described(change), locale.near(change.at, self._now)
        unseen = await self._unseen(key, Period(change.at, until), " since")
        is_still = not words or self._view[key].state.get(field.name) in words
        if asks is Asks.DURATION and is_still and not self._view[key].unknown:
            long = "at least " * (change.cause == "found") + rough_duration(
                (until - change.at).total_seconds()
            )
            return (
                f"{name} has been {what} for {long}, since"
                f" {when.replace(' at ', ', ').removeprefix('on ')}.{unseen}"
            )
        if asks is Asks.DURATION:
            day = Period(locale.at(locale.date(change.at)), self._now)
            return f"{capital(locale.span(day))}: {await self._tally(subject, field, asks, day)}"
        if change.cause == "found":
            return (
                f"{name} was already {what} when I looked {when}. I did not see it change.{unseen}"
            )
        who = (
            ""
            if field.measured or (asks is Asks.WHEN and not change.speaker)
            else f": {by_whom(change, self._view)}"
        )
        return f"{name} {'last became' if words else 'was last'} {what} {when}{who}.{unseen}"

    async def _tally(self, subject: Subject, field: Field, asks: Asks, period: Period) -> str:
        key, name, words = (
            subject.device,
            self._name(subject.device),
            field.claims.get(subject.claim or "", ()),
        )
        blind = await history.unobserved(self._queries, key, period)
        if blind == [period]:
            return f"{name} went unobserved for all of that time."
        found = await history.tally(self._queries, key, field.name, period, words, blind)
        times = {0: "at no time", 1: "once", 2: "twice"}.get(found.times, f"{found.times} times")
        if asks in (Asks.COUNT, Asks.DURATION):
            if not words:
                said = f"{name} was seen to change {times}."
            elif not found.seconds and not found.times:
                said = f"{name} was never seen {subject.claim}."
            else:
                anew = (
                    f"became {subject.claim} {times}"
                    if found.times
                    else f"was {subject.claim} already"
                )
                said = f"{name} {anew}, and was so for {rough_duration(found.seconds)} in all."
        elif found.low is None or found.high is None or found.mean is None:
            said = f"{name} reported no {field.name.replace('_', ' ')}."
        elif len(found.units) > 1:
            said = (
                f"{name} reported in both {listing(sorted(found.units))}. Ask about a shorter time."
            )
        else:
            low, high, mean, rise = (
                field.show(it, found.units[0], self._view.locale)
                for it in (found.low, found.high, round(found.mean, 1), round(found.rise, 2))
            )
            what = {
                Asks.LOWEST: f"was lowest at {low}",
                Asks.HIGHEST: f"was highest at {high}",
                Asks.USED: f"went up by {rise}",
            }
            said = f"{name} {what.get(asks, f'averaged {mean}, between {low} and {high}')}."
        return said + _gaps_told(blind, self._view)

    async def _happened(self, keys: Sequence[str], period: Period) -> str:
        locale = self._view.locale
        fields = [
            (key, field.name)
            for key in keys
            for field in _changeable(self._device(key))[: None if len(keys) == 1 else 1]
            or (self._device(key).kind.fields[:1] if len(keys) == 1 else ())
        ]
        found = await history.changes(self._queries, fields, period, _MOST_CHANGES + 1)
        clock = locale.time if period.seconds <= timedelta(days=1).total_seconds() else locale.when
        lines = [
            f"{clock(it.at)} {self._name(it.device)}: {self._described(it)}"
            + (
                f" ({by_whom(it, self._view)})"
                if it.speaker or it.origin or it.cause == "found"
                else ""
            )
            for it in reversed(found[:_MOST_CHANGES])
            if it.value is not None
        ]
        head = capital(locale.span(period)) + (
            f", the last {_MOST_CHANGES} changes" * (len(found) > _MOST_CHANGES)
        )
        if len(keys) == 1:
            unseen = await self._unseen(keys[0], period)
        else:
            blind = await history.longest_unobserved(self._queries, keys, period)
            unseen = f" Some devices went unobserved, for up to {rough_duration(blind)}." * (
                blind >= _WORTH_SAYING
            )
        return (
            "\n".join([f"{head}:", *lines]) + unseen.replace(" ", "\n", 1)
            if lines
            else f"{head}, I saw no change.{unseen}"
        )

    def _described(self, change: Change) -> str:
        state = {} if change.value is None else {change.field: change.value}
        kind, units = self._device(change.device).kind, {change.field: change.unit}
        return (
            ", ".join(kind.describe(state, units, self._view.locale, whole=True))
            or f"without a {change.field}"
        )

    async def _unseen(self, key: str, period: Period, since: str = "") -> str:
        return _gaps_told(await history.unobserved(self._queries, key, period), self._view, since)


def _changeable(device: Device) -> list[Field]:
    return [it for it in device.kind.fields if not (it.measured or it.hidden)]


def _gaps_told(blind: Sequence[Period], view: View, since: str = "") -> str:
    if (seconds := sum(gap.seconds for gap in blind)) < _WORTH_SAYING:
        return ""
    where = f", {view.locale.span(blind[0])}" if len(blind) == 1 else f", in {len(blind)} gaps"
    return f" It went unobserved for {rough_duration(seconds)}{since}{where}."
