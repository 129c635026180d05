"""Firings that are held up, or that will never run: what is recorded of them, and what is said."""

from collections.abc import Sequence
from datetime import datetime

from dobby.record.entries import Happening
from dobby.schedules.schedule import FiringResult, Schedule, reckoned
from dobby.schedules.service import Schedules
from dobby.schedules.timing import Firing
from dobby.standing.edits import Edit
from dobby.standing.service import quoted
from dobby.thread.batch_wording import some
from dobby.values.text import capital


def counted_up(schedules: Schedules) -> tuple[int, int]:
    """How many firings have been missed, and how many schedules can still run late."""
    now, missed, late = schedules.clock.now(), 0, 0
    for schedule in schedules.store.live.values():
        schedule, passed = reckoned(schedule, now, schedules.readings.locale)
        missed += sum(fate is FiringResult.MISSED for _, fate in passed)
        due = next(schedule.upcoming(schedules.readings.locale), None)
        late += due is not None and due.at < now
    return missed, late


def account_for(schedules: Schedules, before: Schedule, waited_for: Sequence[str]) -> Schedule:
    now, locale = schedules.clock.now(), schedules.readings.locale
    schedule, passed = reckoned(before, now, locale)
    if schedule is before:
        return before
    missed = [it.at for it, fate in passed if fate is FiringResult.MISSED]
    why_missed = _why_missed(schedules, missed, waited_for)

    def why(firing: Firing, fate: FiringResult) -> str:
        if fate is FiringResult.MISSED:
            return why_missed
        if before.task.is_crossed(firing, locale):
            return "its end would have come before its start"
        return "it was paused" if before.paused else "it was set to skip that day"

    undone = _undone(
        schedules, before, [it for it, fate in passed if fate is FiringResult.MISSED or not missed]
    )
    line, name = "", quoted(before)
    if missed:
        when = (f"{len(missed)} times, last " if missed[1:] else "") + locale.soon(missed[-1], now)
        line = f"Missed {name} {when}: {why_missed}. I didn't {undone}."
    elif passed and not schedule.live:
        when = locale.soon(schedule.cursor, now)
        line = f"{name} was due {when}, and {why(*passed[-1])}. I didn't {undone}."
    edit = schedules.changed(schedule, line=line)
    happenings = (
        Happening(
            before.id,
            now,
            fate,
            f"{capital(fate)} {'its end, ' if firing.is_end else ''}{locale.when(firing.at)}:"
            f" {why(firing, fate)}.",
            edit.devices,
            firing.at,
        )
        for firing, fate in passed
    )
    (edit + Edit(entries=tuple(happenings))).enqueue(schedules.record)
    return schedule


def patience(schedules: Schedules, schedule: Schedule, firing: Firing, away: Sequence[str]) -> str:
    locale = schedules.readings.locale
    last = locale.until(schedule.deadline(firing, locale), schedules.clock.now())
    return f"{_out_of_reach(schedules, away, 'is', 'are')}. I'll keep trying until {last}."


def _undone(schedules: Schedules, schedule: Schedule, firings: Sequence[Firing]) -> str:
    """What these firings would have done."""
    if len(firings) != 1:
        return schedules.does(schedule.task)
    task = schedule.task.half(firings[0], schedules.readings.house)
    owed = [it for it in task.commands(schedules.readings.house) if it.device in schedule.owed]
    return schedules.asks(owed) if owed else schedules.does(task)


def _why_missed(schedules: Schedules, missed: Sequence[datetime], waited_for: Sequence[str]) -> str:
    if waited_for:
        return _out_of_reach(schedules, waited_for, "was", "were")
    if missed and schedules.record.away and missed[-1] <= schedules.record.away.end:
        return "I was away"
    return "the record was down, or the clock jumped"


def _out_of_reach(schedules: Schedules, devices: Sequence[str], one: str, several: str) -> str:
    if schedules.readings.home_assistant:
        return f"Home Assistant {one} out of reach"
    return (
        f"{some(schedules.readings.house, devices)} {several if devices[1:] else one} out of reach"
    )
