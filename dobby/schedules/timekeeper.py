"""Firing schedules. A firing is put behind its schedule in the commit that accepts its commands,
so a crash at any point leaves it either still due, or never to be sent again."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from dobby.control.dispatcher import Batch, Decision, Errand, Extra, Wish
from dobby.record.connections import RecordDown
from dobby.record.entries import Happening, Kind
from dobby.schedules.book import Book
from dobby.schedules.schedule import Fate, Schedule, reckoned
from dobby.schedules.setpoints import Setpoints
from dobby.schedules.timers import Timers
from dobby.schedules.timing import Firing
from dobby.schedules.warming import LONGEST_LEAD
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.register import quoted
from dobby.thread.many import some
from dobby.values.agenda import Agenda
from dobby.values.requests import Cause, Channel
from dobby.values.text import capital
from dobby.values.units import rough_duration

_TRY_AGAIN = timedelta(seconds=1)
_AFTER_A_BUG = timedelta(minutes=10)
_QUIET_WAIT = timedelta(seconds=15)  # A blip is not worth a line.
_LATE = timedelta(seconds=30)
_LOOK_AT_THE_ROOM = timedelta(minutes=5)

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.timers = Timers(book)
        self.setpoints = Setpoints(book)
        self.agenda = Agenda(book.clock)
        self._readings = book.readings
        self._held_up: dict[UUID, tuple[Firing, tuple[str, ...], datetime]] = {}  # Since when.
        self._outlook: tuple[object, ...] = ()

    async def load(self) -> None:
        await self.book.shelf.load()
        await self.setpoints.shelf.load()

    def arrears(self) -> tuple[int, int]:
        """How many firings have been missed, and how many schedules can still run late."""
        now, locale, missed, late = self.book.clock.now(), self._readings.locale, 0, 0
        for schedule in self.book.shelf.live.values():
            schedule, passed = reckoned(schedule, now, locale)
            missed += sum(fate is Fate.MISSED for _, fate in passed)
            late += (self.book.next_firing(schedule) or now) < now
        return missed, late

    async def run(self) -> None:
        with (
            self.book.shelf.changed.heard_by(self._note),
            self._readings.changed.heard_by(self._hear),
        ):
            for key in (None, *self._readings.house.devices):
                self._hear(key)
            while True:
                for due in await self.agenda.due():
                    try:
                        await self._attend(due)
                    except RecordDown:
                        self.agenda.note(due, self.book.clock.now() + _TRY_AGAIN)
                    except Exception:
                        log.exception("The schedule %s failed. The others go on.", due)
                        self.agenda.note(due, self.book.clock.now() + _AFTER_A_BUG)

    def _hear(self, key: str | None) -> None:
        self.timers.hear(key)
        self.setpoints.hear(key)
        for held, (firing, devices, _) in self._held_up.items():
            if key is None or key in devices:
                self.agenda.note(held, firing.at)
        if key is None and self._outlook != (
            outlook := (self._readings.house, self._readings.locale)
        ):
            self._outlook = outlook
            self.book.review()
            for schedule in list(self.book.shelf.live.values()):
                self._note(schedule)

    def _note(self, schedule: Schedule) -> None:
        schedule = self.book.shelf.live.get(schedule.id) or replace(schedule, live=False)
        self.timers.note(schedule)
        if not schedule.live:
            self._held_up.pop(schedule.id, None)
            return self.agenda.note(schedule.id, None)
        now, locale = self.book.clock.now(), self._readings.locale
        firing = next(schedule.firings(locale), None)
        times = [schedule.until, firing and firing.at - LONGEST_LEAD * schedule.task.ahead]
        times += [now] * (schedule.cursor > now + LONGEST_LEAD)
        self.agenda.note(schedule.id, min(filter(None, times), default=None))
        return None

    async def _attend(self, key: UUID) -> None:
        book, locale = self.book, self._readings.locale
        if (schedule := book.shelf.live.get(key)) and schedule.task.ahead:
            await book.leads.study(schedule.task)
        if (schedule := book.shelf.live.get(key)) is None or not book.shelf.is_settled(key):
            return None  # It is noted again when its change has been committed.
        if book.record.trouble:
            raise book.record.trouble
        now, schedule = book.clock.now(), book.resume_if_due(self._account(schedule))
        firing = next(schedule.firings(locale), None) if schedule.live else None
        if firing is None:
            return self.agenda.note(key, schedule.until if schedule.live else None)
        is_ahead = schedule.task.ahead and not schedule.is_excused(firing)
        start = firing.at - book.leads.lead(schedule.task) * is_ahead
        if now < start:
            look = max(now + _LOOK_AT_THE_ROOM, firing.at - LONGEST_LEAD) if is_ahead else start
            self._held_up.pop(key, None)
            return self.agenda.note(key, min(filter(None, (start, look, schedule.until))))
        if now >= firing.at + schedule.grace:  # More were missed than one reckoning takes.
            return self.agenda.note(key, now)
        wishes = schedule.task.wishes(self._readings.house)
        wishes = [it for it in wishes if it.device in schedule.owed or not schedule.owed]
        away = tuple(dict.fromkeys(it.device for it in wishes if self._is_away(it.device)))
        if ready := [it for it in wishes if it.device not in away]:
            return await self._fire(schedule, firing, ready, away)
        if away:
            return self._wait(schedule, firing, away)
        return self._lapse(schedule, firing)

    def _is_away(self, key: str) -> bool:
        """A bulb behind a wall switch is not waited for: it is back when somebody wants it on."""
        device, is_linked = self._readings.house.devices.get(key), not self._readings.home_assistant
        return bool(
            device
            and not self._readings[key].reachable
            and not (device.often_offline and is_linked)
        )

    def _account(self, before: Schedule) -> Schedule:
        book, now, locale = self.book, self.book.clock.now(), self._readings.locale
        schedule, passed = reckoned(before, now, locale)
        if schedule is before:
            return before
        cause = "it was paused" if before.paused else "it was set to skip that day"
        reasons = {Fate.SKIPPED: cause, Fate.MISSED: self._why_missed(before, passed)}
        happenings = tuple(
            Happening(
                before.id,
                now,
                fate,
                f"{capital(fate)} {locale.when(it.at)}: {reasons[fate]}.",
                it.at,
            )
            for it, fate in passed
        )
        missed, line = [it.at for it, fate in passed if fate is Fate.MISSED], ""
        wishes = [it for it in before.task.wishes(self._readings.house) if it.device in before.owed]
        left = book.asks(wishes) if wishes and len(missed) == 1 else book.does(before.task)
        undone = f"I didn't {left}."
        if missed:
            times = f" {len(missed)} times, last" * (len(missed) > 1)
            line = (
                f"Missed {quoted(before)}{times} {locale.soon(missed[-1], now)}:"
                f" {reasons[Fate.MISSED]}. {undone}"
            )
        elif passed and not schedule.live:
            line = (
                f"{quoted(before)} was due {locale.soon(schedule.cursor, now)}, and {cause}."
                f" {undone}"
            )
        (book.changed(schedule, line=line) + Edit(entries=happenings)).keep(book.record)
        return schedule

    def _why_missed(self, schedule: Schedule, passed: Sequence[tuple[Firing, Fate]]) -> str:
        away, held = self.book.record.away, self._held_up.pop(schedule.id, None)
        if held:
            return self._out_of_reach(held[1], "was", "were")
        if passed and away and passed[-1][0].at <= away.end:
            return "I was away"
        return "the record was down, or the clock jumped"

    def _out_of_reach(self, devices: Sequence[str], one: str, several: str) -> str:
        if self._readings.home_assistant:
            return f"Home Assistant {one} out of reach"
        return (
            f"{some(self._readings.house, devices)} {several if devices[1:] else one} out of reach"
        )

    def _wait(self, schedule: Schedule, firing: Firing, away: tuple[str, ...]) -> None:
        now, earlier = self.book.clock.now(), self._held_up.get(schedule.id)
        since = earlier[2] if earlier and earlier[0] == firing else now
        self._held_up[schedule.id] = firing, away, since
        if schedule.waiting_for != firing.at and now >= since + _QUIET_WAIT:
            text = f"{quoted(schedule)} is held up: {self._patience(schedule, firing, away)}"
            schedule = replace(schedule, waiting_for=firing.at)
            self.book.changed(schedule, "held up", text, line=text).keep(self.book.record)
        is_told = schedule.waiting_for == firing.at
        self.agenda.note(
            schedule.id, firing.at + schedule.grace if is_told else since + _QUIET_WAIT
        )

    def _patience(self, schedule: Schedule, firing: Firing, away: Sequence[str]) -> str:
        last = self._readings.locale.near(firing.at + schedule.grace, self.book.clock.now())
        return (
            f"{self._out_of_reach(away, 'is', 'are')}. I'll keep trying until"
            f" {last.removeprefix('on ')}."
        )

    def _lapse(self, schedule: Schedule, firing: Firing) -> None:
        """Its scene has gone, so there is no command to refuse."""
        text = f"{quoted(schedule)} did not run: {schedule.trouble or 'nothing is left in it'}."
        happened = Happening(schedule.id, self.book.clock.now(), "refused", text, firing.at)
        edit = self.book.changed(schedule.past(firing), line=text) + Edit(entries=(happened,))
        edit.keep(self.book.record)

    async def _fire(
        self, schedule: Schedule, firing: Firing, wishes: list[Wish], away: tuple[str, ...]
    ) -> None:
        book, now, locale = self.book, self.book.clock.now(), self._readings.locale
        heading = quoted(schedule)
        if now - firing.at >= _LATE:
            heading += f", {rough_duration((now - firing.at).total_seconds())} late"
        elif now < firing.at:
            heading += f", to be there by {locale.time(firing.at)}"

        @contextmanager
        def rider(decisions: Sequence[Decision]) -> Iterator[Extra]:
            edit = self._fired(schedule, firing, decisions, away)
            with edit.staged() as entries:
                yield Extra([edit.text], entries)

        batch = Batch(
            id=uuid4(),
            asker=schedule.author,
            channel=Channel.SCHEDULE,
            errand=Errand(
                wishes,
                heading=f"{heading}:",
                cause=Cause("schedule", schedule.id),
                about=away,
                rider=rider,
            ),
            made_by_hand=schedule.by_hand,
        )
        line = replace(book.notice(schedule, "", Kind.FIRING), key=batch.reply)
        await book.dispatcher.dispatch(batch, line)
        self._held_up.pop(schedule.id, None)

    def _fired(
        self,
        schedule: Schedule,
        firing: Firing,
        decisions: Sequence[Decision],
        away: tuple[str, ...],
    ) -> Edit:
        book, now = self.book, self.book.clock.now()
        refusals = dict.fromkeys(it.refusal.reason for it in decisions if it.refusal)
        sent = [
            Wish(it.request.device, it.request.action, it.request.arguments)
            for it in decisions
            if not it.refusal
        ]
        story = " ".join([*([f"Asked to {book.asks(sent)}."] if sent else []), *refusals])
        commands = tuple(it.request.id for it in decisions)
        edit = Edit(
            capital(self._patience(schedule, firing, away)) if away else "",
            entries=(
                Happening(
                    schedule.id, now, "fired" if sent else "refused", story, firing.at, commands
                ),
            ),
        )
        # Somebody may have changed or removed it while its commands were being recorded.
        if (
            current := book.shelf.live.get(schedule.id)
        ) and current.task.timing == schedule.task.timing:
            guards = {key: it for key, it in current.guards.items() if key in away or not away}
            waiting_for = firing.at if away else None
            edit += book.changed(
                replace(current.past(firing, away), guards=guards, waiting_for=waiting_for)
            )
        if lasts := schedule.task.lasts:
            edit += self.timers.ending(Editor(schedule.author, schedule.by_hand), decisions, lasts)
        return edit + self.setpoints.following(schedule, firing.at, decisions)
