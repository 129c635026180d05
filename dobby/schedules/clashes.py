"""Schedules that ask one device for two things at one time."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import islice, takewhile

from dobby.control.dispatcher import Wish
from dobby.readings.latest import Readings
from dobby.schedules.schedule import Schedule
from dobby.schedules.vetting import Vetter
from dobby.standing.items import Editor
from dobby.values.locale import Locale
from dobby.values.plans import Plan

_A_WEEK = 8  # Firings.


def clashes(
    new: Schedule, others: Iterable[Schedule], readings: Readings, vetter: Vetter
) -> Iterator[Schedule]:
    house, editor = readings.house, Editor(new.author, by_hand=True)
    wishes = new.task.wishes(house)

    def contradict(one: Wish, other: Wish) -> bool:
        match vetter.rehearsed(editor, [one, other]):
            case [Plan(expect=first), Plan(expect=second)]:
                return first.contradicts(second)
        return True  # They differ, and there is no telling more.

    for other in others:
        pairs = [
            (own, its)
            for its in other.task.wishes(house)
            for own in wishes
            if own.device == its.device and own != its
        ]
        if (
            pairs
            and other.id != new.id
            and _coincide(new, other, readings.locale)
            and any(contradict(*pair) for pair in pairs)
        ):
            yield other


def _coincide(one: Schedule, other: Schedule, locale: Locale) -> bool:
    if other.task.timing.once:
        one, other = other, one
    # "On in 10 seconds" and "off in 20" are meant to be that close.
    near = timedelta(seconds=2 if other.task.timing.once else 59)
    own = [it.at for it in islice(one.upcoming(locale), _A_WEEK)]
    theirs = takewhile(lambda it: it.at <= own[-1] + near, other.upcoming(locale)) if own else ()
    return any(abs(it.at - at) <= near for it in theirs for at in own)
