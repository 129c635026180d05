"""What a change makes of a schedule that may be under way. No I/O and no clock."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from dobby.house.model import House
from dobby.schedules.schedule import Schedule
from dobby.schedules.task import Task
from dobby.schedules.timing import Firing, Timing
from dobby.schedules.wording import SOON, does
from dobby.values.decisions import Refusal
from dobby.values.locale import Locale
from dobby.wording import Message, say

_ANY_DAY = date(2025, 1, 1)
_ANOTHER_DAY = Refusal(say("That would take it into another day. Say the new time instead."))


def is_a_running_timer(item: Schedule) -> bool:
    """Whether all that it does is end something: a timed command, or "fan off in ten minutes"."""
    task = item.task
    if item.guards or not task.timing.once or task != task.without_end():
        return bool(item.guards)
    switches_off = bool(task.steps) and all(it.action == "turn_off" for it in task.steps)
    return switches_off and task.timing.once - item.made <= SOON


def revised(old: Schedule, task: Task) -> Task:
    """The task that a change means, where it names only one half of the schedule."""
    if is_a_running_timer(old) and task.steps == old.task.steps and task.timing.once:
        # Ending its ending would switch the device back on, so a length or an end moves the timer.
        later = Timing(once=task.timing.once + timedelta(seconds=task.lasts or 0))
        return replace(task.without_end(), timing=task.end_time or later)
    return _on_the_same_devices(old.task, task)


def moved(task: Task, start: Timing, locale: Locale) -> Task:
    """The task with a new start, which its end follows."""
    if task.end_time is None:
        return replace(task, timing=start)
    end = _following(task.end_time, task.timing, start, locale)
    return replace(task, timing=start).ending_at(end)


def _following(end: Timing, was: Timing, start: Timing, locale: Locale) -> Timing:
    """An end keeps its time of day when its start moves to another day, or begins to repeat."""
    if end.once and was.once and start != was:
        face = end.once.astimezone(locale.zone).time()
        if not start.once:
            return Timing(at=face)
        day = locale.date(start.once) + (locale.date(end.once) - locale.date(was.once))
        return Timing(once=locale.at(day, face))
    if start.once and not end.once:
        moments = (end.on(locale.date(start.once) + timedelta(it), locale) for it in (0, 1))
        return Timing(once=next((at for at in moments if at and at > start.once), start.once))
    return end


def _on_the_same_devices(old: Task, new: Task) -> Task:
    """An end with steps of its own goes along when its start is given another device."""
    if not new.end or len(old.steps) != len(new.steps):
        return new
    kept = {it.device for it in new.steps}
    pairs = zip(old.steps, new.steps, strict=True)
    moved = {was.device: now.device for was, now in pairs if was.device not in kept}
    steps = tuple(replace(it, device=moved.get(it.device, it.device)) for it in new.end.steps)
    return replace(new, end=replace(new.end, steps=steps))


def carried_over(
    old: Schedule, new: Schedule, house: House, now: datetime, locale: Locale
) -> Schedule:
    """The changed schedule with the old one's progress and guards, so no firing runs twice."""
    starts_afresh = new.task.timing.once and new.task.timing != old.task.timing
    new = replace(
        new,
        made=old.made,
        paused=old.paused,
        until=old.until,
        skips=old.skips,
        away=None if new.task.timing.once else old.away,
        follows=old.follows,
        end_id=old.end_id,
        end_is_due=old.end_is_due and bool(new.task.end) and not starts_afresh,
    )
    devices = set(new.commanded(house))
    if new.task.timing == old.task.timing:
        owes_a_lost_end = old.task.end and not old.end_is_due and not new.task.end
        owed = () if owes_a_lost_end else tuple(it for it in old.owed if it in devices)
        new = replace(new, cursor=old.cursor, last_day=old.last_day, owed=owed)
        if new.task.end and not old.task.end and old.last_day:
            end = new.task.end_of(Firing(old.cursor, old.last_day), locale)
            is_left_on = old.task == old.task.without_end() and bool(end and end > now)
            new = replace(new, end_is_due=is_left_on or bool(owed))
    is_an_ending = new.task.timing.once and devices == old.guards.keys()
    return replace(new, guards=old.guards) if is_an_ending else new


def left_running(old: Schedule, new: Schedule, house: House, locale: Locale) -> Task | None:
    """The end of a run under way, for the devices that the changed schedule no longer ends."""
    if not (new.task.end and (end := old.awaited_end(locale))):
        return None
    next_end = next((it for it in new.upcoming(locale) if it.is_end), None)
    is_same_run = next_end and next_end.day == end.day
    covered = new.commanded(house) if is_same_run else ()
    commands = old.task.half(end, house).commands(house)
    steps = tuple(it for it in commands if it.device not in covered)
    return Task(timing=Timing(once=end.at), steps=steps) if steps else None


def extended(task: Task, seconds: float) -> Task | Refusal:
    """The task ending so much later, or firing so much later if it has no end."""
    if task.lasts:
        return task.lasting(task.lasts + seconds)
    if task.end_time is None:
        return shifted(task, seconds)
    end = _later(task.end_time, seconds, may_wrap=True)
    return task.ending_at(end) if end else _ANOTHER_DAY


def shifted(task: Task, seconds: float) -> Task | Refusal:
    """The task with its start and its end both so much later."""
    start = _later(task.timing, seconds, may_wrap=False)
    if start is None:
        return _ANOTHER_DAY
    task = replace(task, timing=start)
    return extended(task, seconds) if task.end_time else task


def _later(was: Timing, seconds: float, *, may_wrap: bool) -> Timing | None:
    """An end may pass midnight, since it has no days of its own."""
    if was.once:
        return Timing(once=was.once + timedelta(seconds=seconds))
    if was.sun:
        offset = was.offset + seconds
        return replace(was, offset=offset) if abs(offset) <= 12 * 3600 else None
    at = datetime.combine(_ANY_DAY, was.at) + timedelta(seconds=seconds)
    is_within = abs(seconds) < 24 * 3600 if may_wrap else at.date() == _ANY_DAY
    return replace(was, at=at.time()) if is_within else None


def differences(old: Schedule, new: Schedule, house: House, locale: Locale) -> list[Message]:
    """What a change leaves behind, which its description does not show."""
    remarks = []
    before, after = (it.task.timing.dates.how_often(it.task.timing.days) for it in (old, new))
    if old.task.timing.days and before != after:
        remarks.append(say("Until now it ran {days}.", days=before))
    if old.task.end and old.task.end.steps and not (new.task.end and new.task.end.steps):
        remarks.append(say("Until now it was to {action}.", action=does(house, old.task, locale)))
    if old.task.only_if and old.task.only_if != new.task.only_if:
        remarks.append(say("Its earlier condition no longer counts."))
    if old.owed and not new.owed:
        remarks.append(say("What its last firing had yet to reach is left as it is."))
    return remarks
