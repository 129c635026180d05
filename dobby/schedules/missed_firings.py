"""Firings that are held up, or that will never run: what is recorded of them, and what is said."""

from collections.abc import Sequence

from dobby.readings.latest import Readings
from dobby.record.entries import Happening
from dobby.record.writer import Record
from dobby.schedules.schedule import FiringResult, Schedule, reckoned
from dobby.schedules.service import Schedules
from dobby.schedules.timing import Firing
from dobby.standing.edits import Edit
from dobby.standing.service import quoted
from dobby.thread.batch_wording import some
from dobby.values.clock import Clock
from dobby.wording import NOTHING, Message, full_stop, say, say_plural, sentences


class MissedFirings:
    """Moves schedules past the firings that will never run, and says why they did not."""

    def __init__(
        self, *, schedules: Schedules, readings: Readings, record: Record, clock: Clock
    ) -> None:
        self._schedules = schedules
        self._readings = readings
        self._record = record
        self._clock = clock

    def count(self) -> tuple[int, int]:
        """How many firings have been missed, and how many schedules can still run late."""
        now, locale, missed, late = self._clock.now(), self._readings.locale, 0, 0
        for before in self._schedules.store.live.values():
            schedule, passed = reckoned(before, now, locale)
            missed += sum(result is FiringResult.MISSED for _, result in passed)
            due = next(schedule.upcoming(locale), None)
            late += due is not None and due.at < now
        return missed, late

    def account_for(self, before: Schedule, waited_for: Sequence[str]) -> Schedule:
        """Record each missed or skipped firing, and return the schedule moved past them."""
        now, locale = self._clock.now(), self._readings.locale
        schedule, passed = reckoned(before, now, locale)
        if schedule is before:
            return before
        missed = [firing for firing, result in passed if result is FiringResult.MISSED]
        why_missed = self._why_missed(missed, waited_for)

        def why(firing: Firing, result: FiringResult) -> Message:
            if result is FiringResult.MISSED:
                return why_missed
            if before.task.is_crossed(firing, locale):
                return say("its end would have come before its start")
            if before.is_on_hold(firing, locale):
                return say("everybody was away")
            return say("it was paused") if before.paused else say("it was set to skip that day")

        news = NOTHING
        if missed:
            news = say_plural(
                "Missed {name} {when}: {why}.",
                "Missed {name} {count} times, last {when}: {why}.",
                len(missed),
                name=quoted(before),
                when=locale.soon(missed[-1].at, now),
                why=why_missed,
            )
        elif passed and not schedule.live:
            news = say(
                "{name} was due {when}, and {why}.",
                name=quoted(before),
                when=locale.soon(schedule.cursor, now),
                why=why(*passed[-1]),
            )
        if news:
            action = self._left_undone(before, missed or [firing for firing, _ in passed])
            news = sentences(news, say("I didn't {action}.", action=action))
        edit = self._schedules.changed(schedule, line=news)
        happenings = (
            Happening(
                before.id,
                now,
                result,
                _account(firing, result, locale.when(firing.at), why(firing, result)),
                edit.devices,
                firing.at,
            )
            for firing, result in passed
        )
        (edit + Edit(entries=tuple(happenings))).enqueue(self._record)
        return schedule

    def still_trying(self, schedule: Schedule, firing: Firing, away: Sequence[str]) -> Message:
        """What is out of reach, and how long Dobby will try. It begins without a capital."""
        locale = self._readings.locale
        time = locale.until(schedule.deadline(firing, locale), self._clock.now())
        if self._readings.home_assistant:
            cause = say("Home Assistant is out of reach")
        else:
            cause = say_plural(
                "{devices} is out of reach",
                "{devices} are out of reach",
                len(away),
                devices=some(self._readings.house, away),
            )
        return sentences(full_stop(cause), say("I'll keep trying until {when}.", when=time))

    def _left_undone(self, schedule: Schedule, firings: Sequence[Firing]) -> Message:
        """What these firings would have done."""
        schedules, house = self._schedules, self._readings.house
        if len(firings) != 1:
            return schedules.does(schedule.task)
        task = schedule.task.half(firings[0], house)
        owed = [command for command in task.commands(house) if command.device in schedule.owed]
        return schedules.asks(owed) if owed else schedules.does(task)

    def _why_missed(self, missed: Sequence[Firing], waited_for: Sequence[str]) -> Message:
        if waited_for and self._readings.home_assistant:
            return say("Home Assistant was out of reach")
        if waited_for:
            return say_plural(
                "{devices} was out of reach",
                "{devices} were out of reach",
                len(waited_for),
                devices=some(self._readings.house, waited_for),
            )
        if missed and self._record.away and missed[-1].at <= self._record.away.end:
            return say("I was away")
        return say("the record was down, or the clock jumped")


def _account(firing: Firing, result: FiringResult, when: Message, why: Message) -> Message:
    """The entry in a schedule's history for a firing that never ran."""
    if result is FiringResult.MISSED:
        if firing.is_end:
            return say("Missed its end, {when}: {why}.", when=when, why=why)
        return say("Missed {when}: {why}.", when=when, why=why)
    if firing.is_end:
        return say("Skipped its end, {when}: {why}.", when=when, why=why)
    return say("Skipped {when}: {why}.", when=when, why=why)
