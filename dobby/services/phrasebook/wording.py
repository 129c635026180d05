"""What a phrase means, in words for one reader."""

from datetime import date, timedelta
from typing import assert_never

from dobby.readings.latest import View
from dobby.services.phrasebook import meanings
from dobby.services.phrasebook.meanings import Meaning, Moment, Selection, Step
from dobby.thread.batch_wording import imperatives, some
from dobby.understanding.intents import StandingAction
from dobby.values.locale import shown_date
from dobby.wording import Message, all_of, comma_list, duration, say, verbatim

_MOST_NEARBY = 3
_A_MONDAY = date(2024, 1, 1)
_USUAL_DAYS = {
    frozenset(range(7)): say("every day"),
    frozenset(range(5)): say("every weekday"),
}
_GONE = say("something that is no longer in the house")


def described(meaning: Meaning | None, view: View) -> Message:
    """A clause, such as "turn on the fan (in 10 minutes)". It names only what the reader sees."""
    house = view.house
    named = (key for selection in meanings.selections_in(meaning) for key in selection.named)
    if meaning is None or any(key not in house.devices for key in named):
        return _GONE
    match meaning:
        case meanings.Commands():
            return all_of(dict.fromkeys(_step(step, view) for step in meaning.steps))
        case meanings.Scene():
            scene = house.scenes.get(meaning.scene)
            return say("run {scene}", scene=scene.name) if scene else _GONE
        case meanings.Later():
            what, time = described(meaning.what, view), _moment(meaning.moment)
            first = say("{action} ({time})", action=what, time=time)
            return all_of([first, described(meaning.then, view)]) if meaning.then else first
        case meanings.Managing():
            return _managing(meaning, view)
        case meanings.NewKitchenTimer():
            return _kitchen_timer(meaning)
        case meanings.Simple():
            return say("the same as “{request}”", request=str(meaning.intent.value))
        case _:
            return _question(meaning, _devices(meaning.selection, view))


def _kitchen_timer(meaning: meanings.NewKitchenTimer) -> Message:
    if meaning.moment:
        return say("set an alarm ({time})", time=_moment(meaning.moment))
    if meaning.seconds is None:
        return say("set a timer")
    return say("set a timer for {length}", length=duration(meaning.seconds))


def _question(
    meaning: meanings.StateQuestion
    | meanings.HistoryQuestion
    | meanings.OutlookQuestion
    | meanings.EnergyQuestion
    | meanings.Pictures
    | meanings.NewWatch,
    devices: Message,
) -> Message:
    match meaning:
        case meanings.StateQuestion() | meanings.OutlookQuestion():
            return say("ask about {devices}", devices=devices)
        case meanings.HistoryQuestion():
            return say("ask about the history of {devices}", devices=devices)
        case meanings.EnergyQuestion():
            return say("ask about electricity")
        case meanings.Pictures():
            return say("show the picture from {devices}", devices=devices)
        case meanings.NewWatch():
            return say("propose a watch on {devices}", devices=devices)
        case _:
            assert_never(meaning)


def _managing(meaning: meanings.Managing, view: View) -> Message:
    devices = some(view.house, meaning.selection.named)
    match meaning.action:
        case StandingAction.PAUSE:
            return say("pause a schedule or watch for {devices}", devices=devices)
        case StandingAction.RESUME:
            return say("resume a schedule or watch for {devices}", devices=devices)
        case StandingAction.SKIP:
            return say("skip a schedule for {devices}", devices=devices)
    return say("list schedules or watches")


def _seen(selection: Selection, view: View) -> list[str]:
    return [key for key in selection.devices if key in view.house.devices]


def _devices(selection: Selection, view: View) -> Message:
    if selection.devices == selection.named:
        return some(view.house, selection.named)
    return say("what is in the speaker's room")


def _step(step: Step, view: View) -> Message:
    def doing(keys: list[str]) -> Message:
        return imperatives(view.house, ((key, step.action, step.arguments) for key in keys))

    named = list(step.selection.named)
    clauses = [doing(named)] if named else []
    if nearby := [key for key in _seen(step.selection, view) if key not in named]:
        shown = nearby if len(nearby) <= _MOST_NEARBY else _in_one_room(nearby, view)
        clauses.append(say("{action} (depending on the speaker's room)", action=doing(shown)))
    return all_of(clauses) if clauses else say("something in another room")


def _in_one_room(keys: list[str], view: View) -> list[str]:
    """Those in the reader's room, or else in the first. A list of all would read as all at once."""
    house = view.house
    rooms = {key: house.room_key(house.devices[key].room) for key in keys}
    own = {house.room_key(house.people[it].room) for it in view.people if it in house.people}
    room = next((it for it in rooms.values() if it in own), rooms[keys[0]])
    return [key for key in keys if rooms[key] == room]


def _weekday(number: int) -> Message:
    return shown_date(_A_MONDAY + timedelta(number), "EEEE")


def _moment(moment: Moment) -> Message:
    when, clauses = moment.when, list[Message]()
    if when.days:
        days = say("every {days}", days=all_of(map(_weekday, when.days)))
        clauses.append(_USUAL_DAYS.get(frozenset(when.days), days))
    if moment.weekday is not None:
        clauses.append(_weekday(moment.weekday))
    if (ahead := moment.days_ahead) is not None:
        further = say("in {length}", length=duration(ahead * 86400))
        clauses.append({0: say("today"), 1: say("tomorrow")}.get(ahead, further))
    if when.delay:
        clauses.append(say("in {length}", length=duration(when.delay)))
    clauses += [verbatim(str(said)) for said in (when.part, when.clock, when.sun) if said]
    if when.offset and clauses:
        length, time = duration(abs(when.offset)), clauses.pop()
        before = say("{length} before {time}", length=length, time=time)
        after = say("{length} after {time}", length=length, time=time)
        clauses.append(before if when.offset < 0 else after)
    if when.lasts:
        clauses.append(say("for {length}", length=duration(when.lasts)))
    if moment.until:
        clauses.append(say("until {time}", time=_moment(moment.until)))
    return comma_list(clauses)
