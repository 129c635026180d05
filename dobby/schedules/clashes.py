"""Schedules that ask one device for two things at one time."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import islice, product, takewhile

from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.schedules.schedule import Schedule
from dobby.schedules.task import Task
from dobby.schedules.validation import TaskValidator
from dobby.standing.items import Editor
from dobby.values.decisions import Instruction
from dobby.values.locale import Locale
from dobby.values.requests import Command

_A_WEEK = 8  # Firings.


def clashes(
    new: Schedule, others: Iterable[Schedule], readings: Readings, validator: TaskValidator
) -> Iterator[tuple[Schedule, Task]]:
    """Each schedule that clashes with `new`, and the half of it that does."""
    house, editor = readings.house, Editor(new.author, by_hand=True)
    devices = set(new.commanded(house))

    def contradict(one: Command, other: Command) -> bool:
        match validator.rehearsed(editor, [one, other]):
            case [Instruction(expect=first), Instruction(expect=second)]:
                return first.contradicts(second)
        return True  # They differ, and there is no telling more.

    for other in others:
        if (
            other.id == new.id
            or _are_exclusive(new.task, other.task)
            or devices.isdisjoint(other.commanded(house))
        ):
            continue
        for own_half, its_half in _coinciding(new, other, house, readings.locale):
            pairs = product(own_half.commands(house), its_half.commands(house))
            if any(a.device == b.device and a != b and contradict(a, b) for a, b in pairs):
                yield other, its_half
                break


def _are_exclusive(one: Task, other: Task) -> bool:
    """Whether they seem made as alternatives: "if somebody is home", and "if nobody is"."""
    first, second = one.only_if, other.only_if
    return bool(first and second and first != second and first.devices == second.devices)


def _coinciding(
    one: Schedule, other: Schedule, house: House, locale: Locale
) -> list[tuple[Task, Task]]:
    """The halves of each that fire together."""
    if other.task.timing.once and not one.task.timing.once:
        return [(own, its) for its, own in _coinciding(other, one, house, locale)]
    # "On in 10 seconds" and "off in 20" are meant to be that close.
    near = timedelta(seconds=2 if other.task.timing.once else 59)
    own = list(islice(one.upcoming(locale), 2 * _A_WEEK if one.task.end else _A_WEEK))
    theirs = takewhile(lambda it: it.at <= own[-1].at + near, other.upcoming(locale)) if own else ()
    met = {(a.is_end, b.is_end): (a, b) for b in theirs for a in own if abs(a.at - b.at) <= near}
    return [(one.task.half(a, house), other.task.half(b, house)) for a, b in met.values()]
