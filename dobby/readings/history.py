"""Questions about the past, answered from the record. Each answer says what it could not see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from dobby.devices.fields import TIME, Field
from dobby.house.sections import Device
from dobby.readings import history_wording
from dobby.readings.history_wording import WORTH_SAYING, by_whom, did, does
from dobby.readings.latest import View
from dobby.record import history
from dobby.record.connections import Queries
from dobby.record.history import Change
from dobby.values.periods import Period, without
from dobby.values.quantities import conversion, converted
from dobby.values.text import capital, listing
from dobby.wording import rough_duration
from dobby.wording.figures import rounded

_MOST_DEVICES, _MOST_CHANGES = 6, 12


class HistoryKind(StrEnum):
    WHO = "who"
    WHEN = "when"
    COUNT = "count"
    DURATION = "duration"
    LOWEST = "lowest"
    HIGHEST = "highest"
    MEAN = "mean"
    USED = "used"  # How far a meter went up.
    HAPPENED = "happened"


_OF_CHANGES = (HistoryKind.WHO, HistoryKind.WHEN, HistoryKind.COUNT)


@dataclass(frozen=True)
class Subject:
    device: str
    field: str | None = None
    claim: str | None = None  # Such as "open": one of its field's claims.


@dataclass(frozen=True)
class AskHistory:
    asks: HistoryKind
    subjects: tuple[Subject, ...]
    period: Period | None = None

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(subject.device for subject in self.subjects))


class HistoryAnswers:
    def __init__(self, queries: Queries, view: View, now: datetime) -> None:
        self._queries = queries
        self._view = view
        self._now = now

    async def answer(self, past: AskHistory) -> str:
        locale, period = self._view.locale, past.period
        if period and period.start >= self._now:
            return f"That has not happened yet: it starts {locale.near(period.start, self._now)}."
        period = period and Period(period.start, min(period.end, self._now))
        today = Period(locale.at(locale.date(self._now)), self._now)
        if past.asks is HistoryKind.HAPPENED:
            return await self._happened(past.devices, period or today)
        is_about_last = past.asks in (HistoryKind.WHO, HistoryKind.WHEN) or (
            past.asks is HistoryKind.DURATION and not period
        )
        period = period if is_about_last else period or today
        answers = []
        for subject in past.subjects[:_MOST_DEVICES]:
            if (field := self._field(subject, past.asks)) is None:
                answers.append((f"{self._name(subject.device)} has no such reading.", ""))
            elif (
                period
                and past.asks in _OF_CHANGES
                and await self._is_folded(subject, field, period)
            ):
                answers.append(await self._by_the_hour(subject, field, period))
            elif is_about_last or period is None:
                answers.append(await self._last(subject, field, past.asks, period))
            else:
                answers.append(await self._tally(subject, field, past.asks, period))
        span = f" That is {locale.span(period)}." if period else ""
        if len({unseen for _, unseen in answers}) == 1:
            said = " ".join(text for text, _ in answers) + span + answers[0][1]
        else:
            said = " ".join(text + unseen for text, unseen in answers) + span
        more = len(past.subjects) - _MOST_DEVICES
        return said + f" There are {more} more: name a room or a device." * (more > 0)

    def _device(self, key: str) -> Device:
        return self._view.house.devices[key]

    def _name(self, key: str) -> str:
        return capital(self._device(key).called)

    def _field(self, subject: Subject, asks: HistoryKind) -> Field | None:
        fields, state = self._device(subject.device).kind.fields, self._view[subject.device].state
        reading = self._view[subject.device]
        if subject.claim:
            able = [it for it in fields if subject.claim in it.meaning(reading.report).claims]
            return next((it for it in able[::-1] if it.name in state), next(iter(able), None))
        if subject.field:
            able = [it for it in fields if it.name == subject.field]
        elif asks in (HistoryKind.LOWEST, HistoryKind.HIGHEST, HistoryKind.MEAN, HistoryKind.USED):
            able = [it for it in fields if it.unit and not isinstance(state.get(it.name), str)]
            if (
                asks is HistoryKind.USED
            ):  # What a washer used comes from its power, not its time left.
                able.sort(key=lambda it: not conversion(reading.units.get(it.name, ""), "W"))
        else:
            able = [it for it in fields if not it.measured] or list(fields)
        return next((it for it in able if it.name in state), next(iter(able), None))

    async def _words(self, subject: Subject, field: Field) -> tuple[str, ...]:
        """The recorded values that make the subject's claim so: "away" takes in "at Work"."""
        meaning = field.meaning(self._view[subject.device].report)
        words = meaning.claims.get(subject.claim or "", ())
        if not (subject.claim and field.matches):
            return words
        seen = await history.words_seen(self._queries, subject.device, field.name)
        return (*words, *(word for word in seen if field.matches(subject.claim, word)))

    async def _last(
        self, subject: Subject, field: Field, asks: HistoryKind, period: Period | None
    ) -> tuple[str, str]:
        """The answer, and apart from it, what went unobserved."""
        key, locale, until = subject.device, self._view.locale, period.end if period else self._now
        words, name = await self._words(subject, field), self._name(key)
        is_given = subject.claim or subject.field
        found = [
            await history.last_change(self._queries, key, it.name, words, until)
            for it in ([field] if is_given else _changeable(self._device(key)) or [field])
        ]
        change = max(filter(None, found), key=lambda it: (it.cause != "found", it.at), default=None)
        present = self._view[key].state.get(field.name)
        is_still = not words or present in words
        now = (
            f" Now it reads {field.show(present, self._view[key].units.get(field.name), locale)}."
            if present and not is_still
            else ""
        )
        if change is None or (period and change.at < period.start):
            first = period.start if period else await history.first_seen(self._queries, key)
            since = (
                "" if period or not first else f" since I first looked {locale.near(first, until)}"
            )
            unseen = await self._unseen(key, Period(first, until)) if first else ""
            return (
                f"I have not seen {self._device(key).called} {does(subject.claim)}{since}.{now}",
                unseen,
            )
        what, when = self._described(change), locale.near(change.at, self._now)
        unseen = await self._unseen(key, Period(change.at, until), "Since then,")
        if asks is HistoryKind.DURATION and is_still and not self._view[key].unknown:
            long = "at least " * (change.cause == "found")
            long += rough_duration(Period(change.at, until).seconds)
            return f"{name} has been {what} for {long}, since {when.removeprefix('on ')}.", unseen
        if asks is HistoryKind.DURATION:
            day = Period(locale.at(locale.date(change.at)), self._now)
            said, unseen = await self._tally(subject, field, asks, day)
            return f"{now} {said} That is {locale.span(day)}.".strip().replace(
                "Now it", f"{name} now", 1
            ), unseen
        if change.cause == "found":
            return f"{name} was already {what} when I looked {when}.{now}", unseen
        is_nobodys = field.measured or (asks is HistoryKind.WHEN and not change.speaker)
        who = "" if is_nobodys else f": {by_whom(change, self._view)}"
        if words:
            return f"{name} last {did(subject.claim)} {when}{who}.{now}", unseen
        was = await history.number_before(self._queries, change)
        own = self._device(key).kind.field(change.field) or field
        start = "" if was is None else f" (from {own.show(was, change.unit, locale)})"
        return f"{name} last changed {when}, and was then {what}{start}{who}.", unseen

    async def _tally(
        self, subject: Subject, field: Field, asks: HistoryKind, period: Period
    ) -> tuple[str, str]:
        key, claim, name = subject.device, subject.claim, self._name(subject.device)
        words = await self._words(subject, field)
        blind = await history.unobserved(self._queries, key, period)
        if blind == [period]:
            return f"{name} went unobserved the whole time.", ""
        unseen = history_wording.gaps(blind, self._view.locale)
        if asks not in (HistoryKind.COUNT, HistoryKind.DURATION):
            figures = await history.figures(self._queries, key, field.name, without(period, blind))
            return f"{name} {self._figures(figures, key, field, asks)}.", unseen
        found = await history.tally(self._queries, key, field.name, period, words, blind)
        long = rough_duration(found.seconds)
        if asks is HistoryKind.DURATION and found.seconds:
            return f"{name} was {claim} for {long} in all.", unseen
        if found.times:
            in_all = f", and was {claim} for {long} in all" * (found.seconds >= 1)
            return f"{name} {did(claim)} {history_wording.times(found.times)}{in_all}.", unseen
        already = f", but it was {claim} already, for {long}" * bool(found.seconds)
        return f"I did not see {self._device(key).called} {does(claim)}{already}.", unseen

    async def _is_folded(self, subject: Subject, field: Field, period: Period) -> bool:
        return await history.is_folded(self._queries, subject.device, field.name, period)

    async def _by_the_hour(self, subject: Subject, field: Field, period: Period) -> tuple[str, str]:
        said, unseen = await self._tally(subject, field, HistoryKind.MEAN, period)
        return (
            f"{said} Its changes from then are too old and too many to be kept one by one.",
            unseen,
        )

    def _figures(
        self, found: history.Figures | None, key: str, field: Field, asks: HistoryKind
    ) -> str:
        if found is None or TIME in found.units:
            return f"reported no {field.name.replace('_', ' ')} as a number"
        if len(found.units) > 1:
            return f"reported in both {listing(sorted(found.units))}, so ask about a shorter time"
        low, high, mean = (
            field.show(it, found.units[0], self._view.locale)
            for it in (found.low, found.high, rounded(found.mean, 1, 3))
        )
        usual = f"averaged {mean}, between {low} and {high}" if low != high else f"stayed at {low}"
        said = {
            HistoryKind.LOWEST: f"was lowest at {low}",
            HistoryKind.HIGHEST: f"was highest at {high}",
            HistoryKind.USED: self._used(found, key, field),
        }.get(asks, usual)
        return said + ", going by whole hours, as readings that old are kept" * found.is_rough

    def _used(self, found: history.Figures, key: str, field: Field) -> str:
        unit, locale, report = found.units[0], self._view.locale, self._view[key].report
        if (kilowatts := converted(found.mean, unit, "kW")) is not None:
            energy = rounded(kilowatts * found.seconds / 3600, 1, 2)
            return f"used about {field.show(energy, 'kWh', locale)}, going by its power"
        # By Home Assistant's rule, a total that names no reset can fall, as with solar export.
        is_net = report and report.word("state_class") == "total" and not report.word("last_reset")
        # Some start again from zero all the same, such as a car charger's session.
        was_reset = 0 <= found.low <= found.high / 100
        change = found.net if is_net and not was_reset else found.rise
        return f"went {'down' if change < 0 else 'up'} by {field.show(abs(change), unit, locale)}"

    async def _happened(self, keys: Sequence[str], period: Period) -> str:
        locale, is_one = self._view.locale, len(keys) == 1
        fields = [
            (key, field.name)
            for key in keys
            for field in _changeable(self._device(key))[: None if is_one else 1]
            or self._device(key).kind.fields[:is_one]
        ]
        for key, name in fields if is_one else ():
            field = self._device(key).kind.field(name)
            if field and field.measured and await self._is_folded(Subject(key), field, period):
                return "".join(await self._by_the_hour(Subject(key), field, period))
        found = await history.changes(self._queries, fields, period, _MOST_CHANGES + 1)
        clock = locale.time if period.seconds <= timedelta(days=1).total_seconds() else locale.when
        lines = [
            f"{clock(it.at)} {self._name(it.device)}: {self._described(it)}"
            + f" ({by_whom(it, self._view).removesuffix(' asked for it')})"
            * bool(it.speaker or it.origin or it.cause == "found")
            for it in reversed(found[:_MOST_CHANGES])
            if it.value is not None
        ]
        head = capital(locale.span(period))
        blind = await history.longest_unobserved(self._queries, keys, period)
        if is_one:
            unseen = await self._unseen(keys[0], period)
        else:
            unseen = f" Some devices went unobserved, for up to {rough_duration(blind)}."
            unseen *= blind >= WORTH_SAYING
        if lines:
            head += f", the last {_MOST_CHANGES} changes" * (len(found) > _MOST_CHANGES)
            return "\n".join([f"{head}:", *lines]) + unseen.replace(" ", "\n", 1)
        if await history.longest_unobserved(self._queries, (), period) >= period.seconds:
            return f"{head}, I was not running, so all of it went unobserved."
        return f"{head}, I saw no change.{unseen}"

    def _described(self, change: Change) -> str:
        kind, units = self._device(change.device).kind, {change.field: change.unit}
        value = change.value
        if isinstance(value, str) and (field := kind.field(change.field)):
            value = field.meaning(self._view[change.device].report).renamed.get(value, value)
        state = {} if value is None else {change.field: value}
        return (
            ", ".join(kind.describe(state, units, self._view.locale, whole=True))
            or f"without a {change.field}"
        )

    async def _unseen(self, key: str, period: Period, lead: str = "Of that time,") -> str:
        blind = await history.unobserved(self._queries, key, period)
        return history_wording.gaps(blind, self._view.locale, lead)


def _changeable(device: Device) -> list[Field]:
    return [it for it in device.kind.fields if not (it.measured or it.hidden)]
