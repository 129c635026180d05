"""Which reading of a sentence wins. In each group, it is the first row that gives an intent.

A sentence is read once for each kind, however many rows name that kind.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from types import UnionType
from typing import NamedTuple

from dobby.readings.energy import AskEnergy, EnergyTopic
from dobby.readings.history_request import AskHistory
from dobby.readings.latest import View
from dobby.understanding.frames import FrameKind
from dobby.understanding.intents import (
    AskKitchenTimers,
    AskOutlook,
    AskState,
    ChangeKitchenTimers,
    Confirm,
    DeviceQuestion,
    FixedReply,
    Guess,
    Inquiry,
    Intent,
    ManageStanding,
    NotUnderstood,
    RecentItems,
    RunCommands,
    RunLater,
    SetKitchenTimers,
    SimpleIntent,
    StartWatch,
    TellPeople,
    WhichDevice,
    WhichFactToDrop,
)
from dobby.understanding.parsers.grammar.standing_phrases import names_a_kind
from dobby.understanding.parsers.grammar.timed_phrases import is_timely
from dobby.understanding.parsers.grammar.watch_phrases import asks_how_it_is
from dobby.understanding.reminder_intents import ManageReminders, SetReminder
from dobby.understanding.resolve.kitchen_timer_names import just_spoken_of
from dobby.understanding.resolve.request import Group, Request


class Row(NamedTuple):
    """A kind of frame or a group to try, when to try it, and which of its intents win here."""

    reads: FrameKind | Group
    only_if: Callable[[Request], object] | None = None
    giving: Callable[[Intent], bool] | None = None


def _a(*kinds: type | UnionType) -> Callable[[Intent], bool]:
    return lambda intent: isinstance(intent, kinds)


def _no(*kinds: type | UnionType) -> Callable[[Intent], bool]:
    return lambda intent: not isinstance(intent, kinds)


def _after(*kinds: type) -> Callable[[Request], bool]:
    return lambda request: isinstance(request.context.recent, kinds)


def _is_sure(intent: Intent) -> bool:
    return not (isinstance(intent, RunLater | SetReminder) and intent.unsure)


def _tells(request: Request) -> bool:
    return not request.sentence.doubtful


def _tells_after_a_command(request: Request) -> bool:
    return _tells(request) and isinstance(request.context.recent, RunCommands)


def _may_run_a_scene(request: Request) -> bool:
    return _tells(request) and bool(request.house.scenes or request.house.run_by_name)


def _was_asked_about_now(request: Request) -> bool:
    asked = request.context.asked
    return _tells(request) and isinstance(asked, WhichDevice | Confirm | DeviceQuestion)


def _was_asked_about_a_reminder(request: Request) -> bool:
    return isinstance(request.context.asked, SetReminder | ManageReminders)


def _was_offered_a_guess(request: Request) -> bool:
    return isinstance(request.context.asked, Guess) and _tells(request)


def _was_asked_about_later(request: Request) -> bool:
    asked, offered = request.context.asked, request.context.offered
    return isinstance(asked, RunLater | ManageStanding) or bool(
        offered and not asked and _tells(request)
    )


def _was_asked_about_a_kitchen_timer(request: Request) -> bool:
    return isinstance(request.context.asked, SetKitchenTimers | ChangeKitchenTimers)


def _finds_a_kitchen_timer(intent: Intent) -> bool:
    return isinstance(intent, AskKitchenTimers | ChangeKitchenTimers) and bool(intent.timers)


def _follows_a_kitchen_timer(request: Request) -> bool:
    is_taken_back = (
        isinstance(_for_now(request), SimpleIntent) if just_spoken_of(request) else False
    )
    return is_taken_back and not request.context.is_model_working


def _speaks_of_alarms(request: Request) -> bool:
    return not {"alarm", "alarms", "wake", "waking"}.isdisjoint(request.sentence.words)


def _is_plainly_about_a_standing_item(request: Request) -> bool:
    """Just after a schedule is made, "pause it" is about that, and "turn it off" is not."""
    words = request.sentence.words
    is_recent = isinstance(request.context.recent, RecentItems)
    return (
        names_a_kind(words)
        or (words[0] == "skip" and is_timely(words))
        or (is_recent and words[0] not in ("turn", "switch", "set"))
    )


def _has_no_unnamed_meter(request: Request) -> bool:
    """Where the house file names no meter, a power or an energy sensor answers for itself."""
    return not _has_only_unnamed_meters(request.house.view)


@lru_cache(maxsize=16)
def _has_only_unnamed_meters(view: View) -> bool:
    devices = view.house.devices.values()
    return not view.house.energy.meters and any(it.type in ("power", "energy") for it in devices)


def _is_about_the_house_or_money(intent: Intent) -> bool:
    return isinstance(intent, AskEnergy) and (
        not intent.devices or intent.topic is EnergyTopic.COST
    )


def _for_now(request: Request) -> Intent | None:
    found = request.read(Group.FOR_NOW)
    return found.intent if found else None


def _inquires(request: Request) -> bool:
    return isinstance(_for_now(request), Inquiry)


def _may_be_an_owners_edit(request: Request) -> bool:
    """From anybody else, "the fan is the problem" is no request, and needs no refusal."""
    view, has_a_verb = (
        request.house.view,
        not {"call", "name", "rename", "move"}.isdisjoint(request.sentence.words[:1]),
    )
    return _tells(request) and (has_a_verb or view.person in view.house.owners)


def _may_be_a_watch(request: Request) -> bool:
    return not (isinstance(_for_now(request), AskState) and asks_how_it_is(request.sentence.words))


PRECEDENCE: Mapping[Group, Sequence[Row]] = {
    # Somebody's own text may hold any command, so these come before all else.
    Group.FREE_TEXT: (
        Row(FrameKind.WORDS_TO_TELL, lambda it: isinstance(it.context.asked, TellPeople)),
        Row(FrameKind.PHRASEBOOK),
        Row(FrameKind.ANNOUNCE),
        Row(FrameKind.AI_REQUEST),
        Row(FrameKind.START_BRIEF),
        Row(FrameKind.STOP_BRIEF),
        Row(FrameKind.REMEMBER),
        Row(FrameKind.DROP_FACT, lambda it: isinstance(it.context.asked, WhichFactToDrop)),
        Row(FrameKind.ANSWER, _was_asked_about_a_reminder),
        Row(FrameKind.MANAGE_REMINDERS),
        Row(FrameKind.REMIND, giving=_is_sure),
        Row(FrameKind.REVIEW),
        Row(FrameKind.TELL, giving=lambda it: isinstance(it, TellPeople) and not it.unsure),
        Row(FrameKind.EDIT_DEVICE, _tells),
    ),
    Group.HOUSE: (
        Row(FrameKind.ANSWER, _was_offered_a_guess),
        Row(FrameKind.ANSWER, _was_asked_about_later),
        Row(FrameKind.KITCHEN_TIMER_ANSWER, _was_asked_about_a_kitchen_timer),
        Row(FrameKind.KITCHEN_TIMER, lambda it: it.context.timers, _finds_a_kitchen_timer),
        Row(FrameKind.KITCHEN_TIMER, _follows_a_kitchen_timer),
        Row(FrameKind.NEW_KITCHEN_TIMER),
        Row(FrameKind.MORE_TIME, _tells),
        Row(FrameKind.KITCHEN_TIMER, _speaks_of_alarms),
        Row(FrameKind.MANAGE, _is_plainly_about_a_standing_item, _a(ManageStanding)),
        Row(Group.FOR_NOW, giving=_no(Inquiry, NotUnderstood, FixedReply)),
        Row(FrameKind.WATCH, _may_be_a_watch, _a(StartWatch)),
        Row(FrameKind.TIMER_QUESTION, _inquires),
        Row(Group.FOR_NOW, giving=_a(Inquiry)),
        Row(FrameKind.WATCH),
        Row(Group.FOR_LATER, giving=_a(RunLater)),
        Row(FrameKind.CONDITIONAL_COMMAND, _tells, _a(RunLater)),
        Row(FrameKind.NEW_CONDITION, _tells),
        Row(FrameKind.ABSENCE),
        Row(FrameKind.MANAGE, giving=_a(ManageStanding)),
        Row(FrameKind.TIMER_QUESTION, giving=_a(ManageStanding)),
        Row(FrameKind.KITCHEN_TIMER),
        # Nothing can be done as it was asked. What is left mostly says why not.
        Row(Group.FOR_LATER),
        Row(FrameKind.CONDITIONAL_COMMAND, _tells),
        Row(FrameKind.AUTOMATION, _tells),
        Row(FrameKind.MANAGE),
        Row(FrameKind.TIMER_QUESTION),
        Row(Group.FOR_NOW),
    ),
    Group.FOR_NOW: (
        Row(FrameKind.SIMPLE),
        Row(FrameKind.SEARCH),
        Row(FrameKind.COMMAND_RUN, _tells, _a(RunCommands, WhichDevice, Confirm)),
        Row(Group.ONE_CLAUSE, giving=_no(FixedReply)),
        Row(FrameKind.CLAUSES, _tells),
        Row(Group.ONE_CLAUSE),
    ),
    Group.ONE_CLAUSE: (
        Row(FrameKind.ANSWER, _was_asked_about_now),
        Row(FrameKind.RUN_SCENE, _may_run_a_scene),
        Row(FrameKind.SAVE_SCENE, _tells),
        Row(FrameKind.ENERGY, _has_no_unnamed_meter, _is_about_the_house_or_money),
        Row(FrameKind.PICTURE),
        Row(FrameKind.QUESTION),
        Row(FrameKind.QUESTION_AGAIN, _after(AskState, RunCommands)),
        Row(FrameKind.CLEAN_ROOM, _tells),
        Row(FrameKind.COMMAND, _tells),
        Row(FrameKind.COMMAND_AGAIN, _tells_after_a_command),
        Row(FrameKind.OUTLOOK),
        Row(FrameKind.HISTORY),
        Row(FrameKind.HISTORY_AGAIN, _after(AskHistory, AskOutlook)),
        Row(FrameKind.ENERGY),
    ),
    Group.FOR_LATER: (
        Row(FrameKind.TIMED_COMMAND, giving=_is_sure),
        Row(FrameKind.TIMED_PAIR, giving=_a(RunLater)),
        Row(FrameKind.TIMED_COMMAND),
        Row(FrameKind.TIMED_PAIR),
    ),
    # The command within "when the door opens, ...".
    Group.NOW_OR_LATER: (Row(FrameKind.ANNOUNCE), Row(Group.FOR_NOW), Row(Group.FOR_LATER)),
    # When the sentence cannot be read, even without its asides.
    Group.MISS: (Row(FrameKind.LOOSE_QUESTION), Row(FrameKind.UNREAD)),
    # "Forget the lamp timer" and "remember to close the blinds at 9" have better readings.
    Group.LAST_RESORT: (
        Row(FrameKind.TELL),
        Row(FrameKind.FORGET),
        Row(FrameKind.REMIND),
        Row(FrameKind.PERHAPS_EDIT_DEVICE, _may_be_an_owners_edit),
    ),
}
