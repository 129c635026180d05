"""What each intent would change. The policy rules on these few classes, and not on intents."""

from enum import Enum, auto
from typing import assert_never

from dobby.understanding import intents
from dobby.understanding.intents import Intent, SimpleIntent, StandingAction, StandingKind
from dobby.understanding.reminder_intents import ReminderAction

_PROPOSABLE = (
    StandingAction.PAUSE,
    StandingAction.RESUME,
    StandingAction.SKIP,
    StandingAction.REMOVE,
)
_SIMPLE_QUESTIONS = (
    SimpleIntent.HELP,
    SimpleIntent.TIME,
    SimpleIntent.LIST_FACTS,
    SimpleIntent.WEEKLY_REPORT,
)


class Effect(Enum):
    """A column of the policy's table."""

    COMMAND = auto()  # Devices, now.
    SCHEDULE = auto()  # Devices later, or a change to one schedule or watch.
    WATCH = auto()  # A new watch, which its asker must agree to in any case.
    PERSONAL = auto()  # Something that is done in a person's name, and that no plan can hold.
    OUTSIDE = auto()  # A write on an outside server.
    TIMER = auto()  # A kitchen timer, which moves no device.
    NOTIFY = auto()  # Somebody will be told something in the asker's name, as by a reminder.


def effect_of(intent: Intent) -> Effect | None:
    """None if it only reads or asks, or stops or drops what its service lets the speaker."""
    match intent:
        case intents.RunCommands() | intents.RunScene():
            is_empty = isinstance(intent, intents.RunCommands) and not intent.commands
            return None if is_empty else Effect.COMMAND
        case intents.RunLater():
            return Effect.SCHEDULE if effect_of(intent.what) else None
        case intents.ManageStanding():
            return _effect_of_managing(intent)
        case intents.StartWatch():
            return Effect.WATCH
        case intents.TellPeople():  # As a schedule is, it is agreed to in exact words.
            return Effect.SCHEDULE if intent.text else None
        case intents.SetReminder() | intents.ManageReminders():
            return None if only_reads(intent) else Effect.NOTIFY
        case intents.SetKitchenTimers() | intents.ChangeKitchenTimers():
            return Effect.TIMER
        case intents.CallTool():
            return Effect.OUTSIDE
        case (
            intents.SaveScene()
            | intents.EditDevice()
            | intents.RememberFact()
            | intents.TeachPhrase()
            | intents.ForgetPhrase()
            | intents.StartReview()
            | intents.StartBrief()
            | intents.StopBrief()
        ):
            return Effect.PERSONAL
        case SimpleIntent():
            return Effect.PERSONAL if intent is SimpleIntent.UNDO else None
        case (
            intents.AskState()
            | intents.AskHistory()
            | intents.AskOutlook()
            | intents.AskEnergy()
            | intents.AskKitchenTimers()
            | intents.SearchThread()
            | intents.ShowPicture()
            | intents.WhichDevice()
            | intents.Confirm()
            | intents.Guess()
            | intents.AnswerProposal()
            | intents.ForgetFact()
            | intents.FixedReply()
            | intents.QuoteModel()
            | intents.NotUnderstood()
        ):
            return None
        case _:
            assert_never(intent)


def only_reads(intent: Intent) -> bool:
    """Whether it is harmless even if it was not meant. Having no `Effect` is not enough."""
    if isinstance(intent, intents.ManageStanding):
        return intent.action is StandingAction.LIST
    if isinstance(intent, intents.ManageReminders):
        return intent.action is ReminderAction.LIST
    if isinstance(intent, intents.AskKitchenTimers):
        return True
    if isinstance(intent, SimpleIntent):
        return intent in _SIMPLE_QUESTIONS
    return isinstance(
        intent, intents.Inquiry | intents.SearchThread | intents.ShowPicture | intents.FixedReply
    )


def _effect_of_managing(intent: intents.ManageStanding) -> Effect | None:
    if intent.action is StandingAction.LIST:
        return None
    if intent.is_about_an_absence:
        return Effect.SCHEDULE
    is_of_one = len(intent.items) == 1 and intent.items[0].noun is not StandingKind.BREACH
    return Effect.SCHEDULE if is_of_one and intent.action in _PROPOSABLE else Effect.PERSONAL
