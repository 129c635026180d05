"""From what somebody asked for to a reminder's terms."""

from dataclasses import replace

from dobby.house import rights
from dobby.readings.latest import View
from dobby.reminders.reminder import Terms
from dobby.reminders.triggers import Trigger
from dobby.understanding.english.reminder_times import ReminderTime
from dobby.understanding.reminder_intents import EVERYBODY, SPEAKER, SetReminder
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.reminder_timing import follow_up_for, trigger_for
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.requests import Asker


def terms_for(asked: SetReminder, asker: Asker, calendar: Calendar, view: View) -> Terms | Unclear:
    """Raises `NoSuchDate` if its time can never come."""
    trigger = trigger_from(asked.time, asker, calendar, view)
    if isinstance(trigger, Unclear):
        return trigger
    return Terms(
        text=asked.text,
        people=_people(asked.people, asker, view),
        trigger=trigger,
        follow_up=follow_up_for(asked.follow_up, trigger, calendar),
    )


def trigger_from(
    said: ReminderTime, asker: Asker, calendar: Calendar, view: View
) -> Trigger | Unclear:
    if said.crosser == SPEAKER:
        said = replace(said, crosser=asker.people[-1])
    return trigger_for(said, calendar, view)


def _people(named: tuple[str, ...], asker: Asker, view: View) -> tuple[str, ...]:
    """Everybody is the family: no guest, and no shared screen."""
    if EVERYBODY in named:
        return tuple(
            key
            for key, person in view.house.people.items()
            if not (person.shared or rights.reads_only_their_own(key, view.house))
        )
    return tuple(dict.fromkeys(asker.people[-1] if it == SPEAKER else it for it in named))
