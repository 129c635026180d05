"""A speaker's answer to the question or the proposal that Dobby last put to them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from dobby.house.model import House
from dobby.understanding.english.words import Words, words_of
from dobby.understanding.frames import Answer, Frame, Interpretation
from dobby.understanding.intents import (
    AnswerProposal,
    Confirm,
    DeviceQuestion,
    Guess,
    Intent,
    ManageStanding,
    RunCommands,
    RunLater,
    RunScene,
    SimpleIntent,
    SpeakerContext,
    StandingItem,
    WhichDevice,
)
from dobby.understanding.parsers.templates import Template
from dobby.understanding.reminder_intents import ManageReminders, SetReminder
from dobby.understanding.resolve import (
    absences,
    reminder_changes,
    reminder_requests,
    schedule_timing,
)
from dobby.understanding.resolve.direction import checked
from dobby.understanding.resolve.names import Closeness
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.standing_names import alike, called
from dobby.understanding.resolve.targets import Reach, Targets, closest
from dobby.wording import NOTHING

Option = TypeVar("Option")

MOST_NAMED = 8  # A question with more choices than this does not list them.


def answer(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    asked = request.context.asked
    if isinstance(asked, Guess):
        return first_bound(frames, lambda frame: _about_a_guess(asked, frame, request.targets))
    if isinstance(asked, ManageReminders) and not asked.every and len(asked.reminders) > 1:
        return reminder_changes.choice(asked, frames, request)
    if isinstance(asked, SetReminder | ManageReminders):
        return reminder_requests.answer(asked, frames, request)
    if isinstance(asked, WhichDevice | Confirm | DeviceQuestion):
        return checked(_about_a_command(asked, frames, request.targets), request)
    if isinstance(asked, ManageStanding) and len(asked.items) > 1 and not asked.every:
        return first_bound(frames, lambda frame: _items(asked, frame, request))
    if isinstance(asked, RunLater) and (inner := _question_in(asked)):
        found = _about_a_command(inner, frames, request.targets)
        if found and isinstance(found.intent, RunCommands | RunScene | WhichDevice | Confirm):
            return replace(found, intent=replace(asked, what=found.intent, answers=None))
        return None
    if isinstance(asked, RunLater | ManageStanding):
        return first_bound(frames, lambda frame: _time(asked, frame, request.house.calendar))
    return first_bound(frames, lambda frame: _about_a_proposal(frame, request.context))


def _about_a_guess(guess: Guess, frame: Frame, targets: Targets) -> Intent | None:
    match frame.means[0]:
        case Answer.YES | Answer.AGREED:
            return guess.choices[0].intent
        case Answer.NOT_THAT | Answer.NOT_AT_ALL:
            return SimpleIntent.NEVER_MIND
        case Answer.THE_OTHER if len(guess.choices) == 2:
            return guess.choices[1].intent
        case Answer.ORDINAL:
            return next((it.intent for it in _at_position(guess.choices, frame)), None)
    if not (guess.which and (named := _about_a_command(guess.which, [frame], targets))):
        return None
    first = guess.choices[0].intent
    if isinstance(first, RunLater) and isinstance(named.intent, RunCommands | WhichDevice):
        return replace(first, what=named.intent)
    return named.intent


def _about_a_command(
    asked: WhichDevice | Confirm | DeviceQuestion, frames: Iterable[Frame], targets: Targets
) -> Interpretation | None:
    match asked:
        case Confirm():
            return first_bound(frames, lambda it: asked.intent if Answer.YES in it.means else None)
        case DeviceQuestion():
            return first_bound(frames, lambda frame: _with_arguments(asked, frame))
        case WhichDevice():
            for frame in frames:
                if (choice := _choice(asked, frame, targets)) is not None:
                    return _completed(asked, choice, frame)
            return None


def _with_arguments(asked: DeviceQuestion, frame: Frame) -> RunCommands | None:
    words = frame.slots.get("words")
    for phrase, more in asked.answers.items():
        if words and (Template(phrase).fits(words) or words == words_of(phrase)):
            return RunCommands(
                tuple(replace(it, arguments={**it.arguments, **more}) for it in asked.commands)
            )
    return None


class _Choice(NamedTuple):
    devices: Sequence[str]
    is_settled: bool = True  # All of them are meant, so nothing more need be asked.


def _choice(asked: WhichDevice, frame: Frame, targets: Targets) -> _Choice | None:
    """None if the frame is no answer to this question."""
    devices = list(dict.fromkeys(asked.devices))
    match frame.means[0]:
        case Answer.ALL:
            fits = targets.names.these(devices, Closeness.EXACT, None)
            return _Choice([fit.key for fit in fits if fit.device.is_reached_by_all])
        case Answer.BOTH:
            return _Choice(devices if len(devices) == 2 else [])
        case Answer.YES if len(devices) == 1:
            return _Choice(devices)
        case Answer.NAME:
            return _named(frame.slots["device"], set(devices), targets, many=asked.many)
        case Answer.ORDINAL if rooms := rooms_offered(asked, house := targets.names.house):
            chosen = _at_position(rooms, frame)
            return _Choice(
                [it for it in devices if house.room_key(house.devices[it].room) in chosen]
            )
        case Answer.ORDINAL if not asked.many or len(devices) <= MOST_NAMED:
            return _Choice(_at_position(asked.devices, frame))
    return None


def rooms_offered(asked: WhichDevice, house: House) -> list[str]:
    """The keys of the rooms that a question lists in place of its devices, in its order."""
    keys = (house.room_key(house.devices[it].room) for it in asked.devices)
    rooms = [it for it in dict.fromkeys(keys) if it]
    return rooms if asked.many and 1 < len(rooms) <= MOST_NAMED else []


def _named(words: Words, devices: set[str], targets: Targets, *, many: bool) -> _Choice | None:
    chosen, is_settled = list[str](), True
    for part in targets.named(words, None):
        placed = [fit for fit in part.in_place if fit.key in devices]
        fits = placed or closest([fit for fit in part.fits if fit.key in devices])
        if not fits or part.reach is Reach.IT:
            return None
        chosen += [fit.key for fit in fits]
        is_settled &= len(fits) == 1 or (many and bool(placed)) or part.reach is not Reach.ONE
    return _Choice(chosen, is_settled) if chosen else None


def _completed(asked: WhichDevice, choice: _Choice, frame: Frame) -> Interpretation | None:
    options = {option.device: option for option in asked.options}
    if not (chosen := tuple(options[key] for key in choice.devices)):
        return None
    if choice.is_settled:
        return Interpretation(asked.before + RunCommands(chosen) + asked.after, frame)
    return Interpretation(replace(asked, options=chosen, preface=NOTHING), frame)


def _at_position(options: Sequence[Option], frame: Frame) -> Sequence[Option]:
    position = frame.slots["position"]
    return options[position - 1 : position]


def _items(asked: ManageStanding, frame: Frame, request: Request) -> ManageStanding | None:
    items: Sequence[StandingItem] = ()
    match frame.means[0]:
        case Answer.ALL | Answer.BOTH:
            return replace(asked, every=True)
        case Answer.ORDINAL:
            items = _at_position(asked.items, frame)
        case Answer.OTHER:
            words = frame.slots["words"]
            items = called(words, asked.items) or alike(words, asked.items, request.targets)
    return replace(asked, items=tuple(items)) if items else None


def _time(asked: RunLater | ManageStanding, frame: Frame, calendar: Calendar) -> Intent | None:
    if isinstance(asked, ManageStanding) and asked.is_about_an_absence and "words" in frame.slots:
        return absences.answered(asked, frame.slots["words"], calendar)
    if not (asked.when and "words" in frame.slots):
        return None
    when = schedule_timing.answered(asked.when, frame.slots["words"], calendar.today)
    return replace(asked, when=when) if when else None


def _about_a_proposal(frame: Frame, context: SpeakerContext) -> AnswerProposal | None:
    if context.offered and frame.means[0] in (Answer.YES, Answer.AGREED):
        return AnswerProposal(context.offered)
    if context.offered and Answer.NO in frame.means and not context.recent:
        return AnswerProposal(context.offered, agree=False)
    return None


def _question_in(later: RunLater) -> WhichDevice | Confirm | DeviceQuestion | None:
    if later.answers and isinstance(later.what, RunCommands):
        return DeviceQuestion(later.what.commands, later.answers)
    return later.what if isinstance(later.what, WhichDevice | Confirm) else None
