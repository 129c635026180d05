"""Questions about the past, answered from the record. Each answer says what it could not see."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from dobby.devices.fields import Field
from dobby.house.device import Device
from dobby.readings.event_wording import EventWording
from dobby.readings.figure_wording import counts_energy, figures_in_words
from dobby.readings.history_request import AskHistory, HistoryKind, Subject
from dobby.readings.history_wording import WORTH_SAYING, as_sentence, by_whom, gaps
from dobby.readings.latest import View
from dobby.readings.reading import field_label
from dobby.record import history
from dobby.record.connections import Queries
from dobby.record.figures import figures_over
from dobby.record.history import Change
from dobby.values.periods import Period, without
from dobby.values.quantities import conversion
from dobby.wording import (
    NOTHING,
    Message,
    capitalised,
    comma_list,
    lines,
    rough_duration,
    say,
    say_plural,
    sentences,
)

_MOST_DEVICES, _MOST_CHANGES = 6, 12


_OF_CHANGES = (HistoryKind.WHO, HistoryKind.WHEN, HistoryKind.COUNT)


class _Answer(NamedTuple):
    text: Message
    unobserved: Message = NOTHING  # Kept apart, to be said once if several devices share it.


class HistoryAnswers:
    """Answers one person's questions about the past, as of `now`."""

    def __init__(self, queries: Queries, view: View, now: datetime) -> None:
        self._queries = queries
        self._view = view
        self._now = now

    async def answer(self, past: AskHistory) -> Message:
        locale, period = self._view.locale, past.period
        if period and period.start >= self._now:
            start = locale.near(period.start, self._now)
            return say("That has not happened yet: it starts {when}.", when=start)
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
                name = self._name(subject.device)
                answers.append(_Answer(say("{device} has no such reading.", device=name)))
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
        span = self._that_is(period) if period else NOTHING
        if len({answer.unobserved for answer in answers}) == 1:
            said = [*(answer.text for answer in answers), span, answers[0].unobserved]
        else:
            said = [*(part for answer in answers for part in answer), span]
        if (more := len(past.subjects) - _MOST_DEVICES) > 0:
            said.append(
                say_plural(
                    "There is {count} more: name a room or a device.",
                    "There are {count} more: name a room or a device.",
                    more,
                )
            )
        return sentences(*said)

    def _that_is(self, period: Period) -> Message:
        return say("That is {period}.", period=self._view.locale.span(period))

    def _device(self, key: str) -> Device:
        return self._view.house.devices[key]

    def _name(self, key: str) -> Message:
        return self._device(key).called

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
            if asks is HistoryKind.USED:
                # What a washer used comes from its power, not its time left.
                able.sort(key=lambda it: not conversion(reading.units.get(it.name, ""), "W"))
                # A plug that counts its energy knows better.
                able.sort(key=lambda it: not counts_energy(it))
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

    def _event(self, subject: Subject, field: Field) -> EventWording:
        name, claim = self._name(subject.device), subject.claim
        return EventWording(name, claim, field.word(claim or ""))

    async def _last(
        self, subject: Subject, field: Field, asks: HistoryKind, period: Period | None
    ) -> _Answer:
        """An answer about the latest change."""
        key, locale, until = subject.device, self._view.locale, period.end if period else self._now
        words, name, reading = await self._words(subject, field), self._name(key), self._view[key]
        is_given = subject.claim or subject.field
        found = [
            await history.last_change(self._queries, key, it.name, words, until)
            for it in ([field] if is_given else _changeable(self._device(key)) or [field])
        ]
        change = max(filter(None, found), key=lambda it: (it.cause != "found", it.at), default=None)
        value = reading.state.get(field.name)
        is_still = not words or value in words
        present = NOTHING
        if value and not is_still:
            present = field.show(value, reading.units.get(field.name), locale)
        now_reads = present and say("Now it reads {state}.", state=present)
        if change is None or (period and change.at < period.start):
            said, unobserved = await self._never_seen(subject, field, period)
            return _Answer(sentences(said, now_reads), unobserved)
        if asks is HistoryKind.DURATION and (reading.unknown or not is_still):
            day = Period(locale.at(locale.date(change.at)), self._now)
            said, unobserved = await self._tally(subject, field, asks, day)
            opening = present and say("{device} now reads {state}.", device=name, state=present)
            return _Answer(sentences(opening, said, self._that_is(day)), unobserved)
        if asks is HistoryKind.DURATION:
            said = self._has_been(change, until)
        else:
            said = sentences(await self._changed(subject, field, asks, change, words), now_reads)
        missed = await self._gaps(key, Period(change.at, until))
        return _Answer(said, missed and say("Since then, {gaps}.", gaps=missed))

    async def _never_seen(self, subject: Subject, field: Field, period: Period | None) -> _Answer:
        key, until = subject.device, period.end if period else self._now
        first = period.start if period else await history.first_seen(self._queries, key)
        clause = self._event(subject, field).never_seen()
        if first and not period:
            time = self._view.locale.near(first, until)
            said = say("{never_seen} since I first looked {when}.", never_seen=clause, when=time)
        else:
            said = as_sentence(clause)
        missed = await self._gaps(key, Period(first, until)) if first else NOTHING
        return _Answer(said, _of_that_time(missed))

    def _has_been(self, change: Change, until: datetime) -> Message:
        given = {
            "device": self._name(change.device),
            "state": self._described(change),
            "length": rough_duration(Period(change.at, until).seconds),
            "when": self._view.locale.since(change.at, self._now),
        }
        if change.cause == "found":
            return say("{device} has been {state} for at least {length}, since {when}.", **given)
        return say("{device} has been {state} for {length}, since {when}.", **given)

    async def _changed(
        self,
        subject: Subject,
        field: Field,
        asks: HistoryKind,
        change: Change,
        words: Sequence[str],
    ) -> Message:
        """A sentence that says when a change was, and who made it."""
        locale = self._view.locale
        time = locale.near(change.at, self._now)
        given = {
            "device": self._name(change.device),
            "state": self._described(change),
            "when": time,
        }
        if change.cause == "found":
            return say("{device} was already {state} when I looked {when}.", **given)
        if words:
            event = self._event(subject, field).last(time)
        elif (was := await history.number_before(self._queries, change)) is None:
            event = say("{device} last changed {when}, and was then {state}", **given)
        else:
            own = self._device(change.device).kind.field(change.field) or field
            event = say(
                "{device} last changed {when}, and was then {state} (from {before})",
                before=own.show(was, change.unit, locale),
                **given,
            )
        if field.measured or (asks is HistoryKind.WHEN and not change.speaker):
            return as_sentence(event)
        return say("{event}: {who_did_it}.", event=event, who_did_it=by_whom(change, self._view))

    async def _tally(
        self, subject: Subject, field: Field, asks: HistoryKind, period: Period
    ) -> _Answer:
        """An answer that counts, times or averages over a period."""
        key, name = subject.device, self._name(subject.device)
        words = await self._words(subject, field)
        blind = await history.unobserved(self._queries, key, period)
        if blind == [period]:
            return _Answer(say("{device} went unobserved the whole time.", device=name))
        unobserved = _of_that_time(gaps(blind, self._view.locale))
        if asks not in (HistoryKind.COUNT, HistoryKind.DURATION):
            figures = await figures_over(self._queries, key, field.name, without(period, blind))
            return _Answer(figures_in_words(figures, self._view, key, field, asks), unobserved)
        found = await history.tally(self._queries, key, field.name, period, words, blind)
        event = self._event(subject, field)
        given = {"state": field.word(subject.claim or ""), "length": rough_duration(found.seconds)}
        if asks is HistoryKind.DURATION and found.seconds:
            said = say("{device} was {state} for {length} in all.", device=name, **given)
        elif found.times and found.seconds >= 1:
            counted = event.counted(found.times)
            said = say("{event}, and was {state} for {length} in all.", event=counted, **given)
        elif found.times:
            said = as_sentence(event.counted(found.times))
        elif found.seconds:
            said = say(
                "{not_seen}, but it was {state} already, for {length}.",
                not_seen=event.not_seen(),
                **given,
            )
        else:
            said = as_sentence(event.not_seen())
        return _Answer(said, unobserved)

    async def _is_folded(self, subject: Subject, field: Field, period: Period) -> bool:
        return await history.is_folded(self._queries, subject.device, field.name, period)

    async def _by_the_hour(self, subject: Subject, field: Field, period: Period) -> _Answer:
        said, unobserved = await self._tally(subject, field, HistoryKind.MEAN, period)
        why = say("Its changes from then are too old and too many to be kept one by one.")
        return _Answer(sentences(said, why), unobserved)

    async def _happened(self, keys: Sequence[str], period: Period) -> Message:
        """A list of the period's latest changes."""
        is_one = len(keys) == 1
        fields = [
            (key, field.name)
            for key in keys
            for field in _changeable(self._device(key))[: None if is_one else 1]
            or self._device(key).kind.fields[:is_one]
        ]
        for key, name in fields if is_one else ():
            field = self._device(key).kind.field(name)
            if field and field.measured and await self._is_folded(Subject(key), field, period):
                return sentences(*await self._by_the_hour(Subject(key), field, period))
        found = await history.changes(self._queries, fields, period, _MOST_CHANGES + 1)
        listed = [
            self._listed(change, period)
            for change in reversed(found[:_MOST_CHANGES])
            if change.value is not None
        ]
        span = capitalised(self._view.locale.span(period))
        unobserved = await self._unobserved(keys, period)
        if listed and len(found) > _MOST_CHANGES:
            heading = say("{period}, the last {count} changes:", period=span, count=_MOST_CHANGES)
            return lines(heading, *listed, unobserved)
        if listed:
            return lines(say("{period}:", period=span), *listed, unobserved)
        if await history.longest_unobserved(self._queries, (), period) >= period.seconds:
            return say("{period}, I was not running, so all of it went unobserved.", period=span)
        return sentences(say("{period}, I saw no change.", period=span), unobserved)

    def _listed(self, change: Change, period: Period) -> Message:
        locale, is_one_day = self._view.locale, period.seconds <= timedelta(days=1).total_seconds()
        given = {
            "time": locale.time(change.at) if is_one_day else locale.when(change.at),
            "device": capitalised(self._name(change.device)),
            "state": self._described(change),
        }
        if change.speaker or change.origin or change.cause == "found":
            who = by_whom(change, self._view, briefly=True)
            return say("{time} {device}: {state} ({who_did_it})", who_did_it=who, **given)
        return say("{time} {device}: {state}", **given)

    def _described(self, change: Change) -> Message:
        device, units, value = (
            self._device(change.device),
            {change.field: change.unit},
            change.value,
        )
        if isinstance(value, str) and (field := device.kind.field(change.field)):
            value = field.meaning(self._view[change.device].report).renamed.get(value, value)
        state = {} if value is None else {change.field: value}
        described = comma_list(device.kind.describe(state, units, self._view.locale, whole=True))
        return described or say("without a {field}", field=field_label(device, change.field))

    async def _unobserved(self, keys: Sequence[str], period: Period) -> Message:
        if len(keys) == 1:
            return _of_that_time(await self._gaps(keys[0], period))
        longest = await history.longest_unobserved(self._queries, keys, period)
        if longest < WORTH_SAYING:
            return NOTHING
        length = rough_duration(longest)
        return say("Some devices went unobserved, for up to {length}.", length=length)

    async def _gaps(self, key: str, period: Period) -> Message:
        return gaps(await history.unobserved(self._queries, key, period), self._view.locale)


def _of_that_time(missed: Message) -> Message:
    return missed and say("Of that time, {gaps}.", gaps=missed)


def _changeable(device: Device) -> list[Field]:
    return [it for it in device.kind.fields if not (it.measured or it.hidden)]
