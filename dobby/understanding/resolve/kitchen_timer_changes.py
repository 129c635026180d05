"""From a sentence about kitchen timers that exist to the ones that are meant."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from dobby.kitchen_timers.timer import KitchenTimer, TimerAction
from dobby.understanding.english.time_phrases import undashed
from dobby.understanding.english.words import QUOTES, Sentence, Words
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import FixedReply, Intent, RecentItems, StandingKind
from dobby.understanding.parsers.grammar.kitchen_timer_phrases import ASK, NOUNS, TAKE_BACK
from dobby.understanding.parsers.templates import Slots
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.kitchen_timer_names import (
    IDLE_WORDS,
    Naming,
    is_of_something_else,
    just_spoken_of,
    likeliest,
    may_be_the_houses,
    names_a_device,
    nearest,
    rings_at,
    timers_meant,
    timers_named,
)
from dobby.understanding.resolve.new_kitchen_timers import (
    asks_for_more,
    completed,
    length_of,
    time_of,
)
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.timer_intents import (
    AskKitchenTimers,
    ChangeKitchenTimers,
    SetKitchenTimers,
)
from dobby.wording import say

_SILENCING = (TimerAction.STOP, TimerAction.SNOOZE)
_OF_TIME_LEFT = frozenset({"long", "longer", "left", "remaining", "time", "minutes", "when"})


def answer(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """The length, the time or the timer that Dobby asked for."""
    asked = request.context.asked
    if isinstance(asked, SetKitchenTimers):
        return first_bound(frames, lambda it: completed(asked, it.slots["words"], request))
    if isinstance(asked, ChangeKitchenTimers):
        return first_bound(frames, lambda it: _chosen(asked, it.slots["words"], request))
    return None


def change(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """A reading that finds a timer beats one that would say that there is none."""
    if (plain := undashed(request.sentence.original)) != request.sentence.original:
        return request.part(Sentence.of(plain)).read(FrameKind.KITCHEN_TIMER)
    none = None
    for frame in frames:
        if (intent := _bound(frame.slots, frame.means[0], request)) is None:
            continue
        if getattr(intent, "timers", ()):
            return Interpretation(intent, frame)
        none = none or Interpretation(intent, frame)
    return none


def _chosen(
    asked: ChangeKitchenTimers, words: Words, request: Request
) -> ChangeKitchenTimers | None:
    if len(asked.timers) == 1 or asked.every:
        when = asked.when and schedule_timing.answered(
            asked.when, words, request.house.calendar.today
        )
        return replace(asked, when=when) if when else None
    offered = [it for it in request.context.timers if it.id in asked.timers]
    if (naming := Naming.of(words)).is_plural and not naming.rest:
        return replace(asked, every=True)
    found = timers_named(naming.rest, offered, request) if naming.rest else []
    return replace(asked, timers=tuple(it.id for it in found)) if found else None


def _bound(slots: Slots, meant: str, request: Request) -> Intent | None:
    said = slots["item"].words if "item" in slots else ()
    if meant == TAKE_BACK:
        return _taking_back(request)
    if "loosely" in slots:
        return _any_question(request)
    naming = Naming.of(said)
    if "alarms" in slots or "all" in slots:
        noun = "alarm" if "alarms" in slots else "timer"
        naming = replace(naming, noun=noun, is_plural="all" in slots, is_mine="all" not in slots)
    if "noun" in slots and not naming.noun:
        return None
    if meant == ASK:
        return _question(slots, naming, request)
    if said[:1] in (("a",), ("an",), ("another",)) and meant != TimerAction.SKIP:
        return None
    if (asked := _with_values(slots, TimerAction(meant), request)) is None:
        return None
    if not (timers := _to_change(asked, slots, naming, request)):
        return _finding_none(asked, slots, naming, request)
    if asked.action is TimerAction.MOVE and asked.when and not (asked.when.day or asked.when.days):
        named = time_of(naming.rest, request.house.calendar.today)  # "Move tomorrow's alarm to 8".
        asked = replace(asked, when=replace(asked.when, day=named.day if named else None))
    is_silencing = asked.action in _SILENCING and all(it.is_ringing for it in timers)
    every = (naming.is_plural or is_silencing) and asked.action is not TimerAction.RENAME
    is_of_all = naming.is_plural and not (naming.rest or naming.is_of_alarms or naming.is_it)
    unsure = may_be_the_houses(naming, request) and not (naming.is_mine or is_silencing)
    return replace(asked, timers=_ids(timers), every=every, is_of_all=is_of_all, unsure=unsure)


def _taking_back(request: Request) -> Intent | None:
    """One that was just set is cancelled. A change is not taken back, and the reply says so."""
    recent, timers = request.context.recent, just_spoken_of(request)
    if request.context.asked or not timers or any(it.is_ringing for it in timers):
        return None
    if isinstance(recent, RecentItems) and recent.new:
        return ChangeKitchenTimers(TimerAction.CANCEL, _ids(timers), every=True)
    return FixedReply(
        say("I took nothing back, so that stays as I last said. You can change it again.")
    )


def _any_question(request: Request) -> Intent | None:
    """Whatever else is asked about "the timer", how each of them stands will answer it."""
    timers = [it for it in request.context.timers if not it.is_an_alarm]
    words = [
        it for it in request.sentence.words if it not in IDLE_WORDS | NOUNS | {"on", "up", "left"}
    ]
    is_of_a_device = any(request.targets.names_devices((it,)) for it in words)
    return AskKitchenTimers(_ids(timers), is_of_all=True) if timers and not is_of_a_device else None


def _question(slots: Slots, naming: Naming, request: Request) -> Intent | None:
    timers, calendar = timers_meant(naming, request), request.house.calendar
    if "when" in slots:
        if not ((when := time_of(slots["when"].words, calendar.today)) and naming.noun):
            return None
        timers = [it for it in timers if rings_at(it, when, request)]
    if naming.is_of_alarms:
        words = request.sentence.words
        is_a_clock = (
            naming.is_mine or naming.is_plural or not {"an", "time", "when"}.isdisjoint(words)
        )
        is_of_none = not timers and "the" in words
        if (may_be_the_houses(naming, request) or is_of_none) and not is_a_clock:
            return None
        if not timers and is_of_something_else(naming, request):
            return None
        if naming.rest and not timers and timers_meant(replace(naming, rest=()), request):
            return _none_like(naming, request)
        return AskKitchenTimers(_ids(timers), of_alarms=True)
    is_of_time = not _OF_TIME_LEFT.isdisjoint(request.sentence.words)
    if timers and not (naming.noun or is_of_time) and names_a_device(naming, request):
        return None  # "Is the washer running?" is not about the timer that is named after it.
    is_open = not (naming.rest or naming.is_it)
    if is_open and not naming.noun:
        timers = [it for it in timers if not it.is_an_alarm or it.is_snoozed]
    if naming.is_it and not just_spoken_of(request):
        return None
    if timers:
        return AskKitchenTimers(_ids(timers), is_of_all=is_open)
    return FixedReply(say("No timer is running.")) if is_open else None


def _with_values(slots: Slots, action: TimerAction, request: Request) -> ChangeKitchenTimers | None:
    """The change, as yet of no timer. None if a slot holds no length or time after all."""
    asked, today = ChangeKitchenTimers(action, ()), request.house.calendar.today
    if "length" in slots:
        words = slots["length"].words
        seconds = length_of(words, bare_is_minutes=True)
        if seconds is None or ("more" in slots and not asks_for_more(words)):
            return None
        return replace(asked, seconds=seconds * int(slots.get("sign", 1)))
    if "time" in slots:
        words = slots["time"].words
        seconds = length_of(words, bare_is_minutes=True)
        when = time_of(words, today) or time_of(("at", *words), today)
        is_read = (seconds is not None or when) and not asks_for_more(words)
        return replace(asked, seconds=seconds, when=when) if is_read else None
    if "when" in slots:
        when = time_of(slots["when"].words, today)
        return replace(asked, when=when) if when and when.day and not when.has_a_time else None
    if "text" in slots:
        return replace(asked, name=request.sentence.quote(slots["text"].words).strip(QUOTES))
    return asked


def _to_change(
    asked: ChangeKitchenTimers, slots: Slots, naming: Naming, request: Request
) -> list[KitchenTimer]:
    timers, action = timers_meant(naming, request), asked.action
    if "was" in slots:
        timers = timers_named(slots["was"].words, timers, request)
    ringing = [it for it in timers if it.is_ringing]
    is_unsaid = not (naming.rest or naming.noun)
    if "ringing" in slots or (action is TimerAction.SNOOZE and is_unsaid):
        if noisy := [it for it in request.context.timers if it.is_ringing]:
            return nearest(noisy, request)
        spoken_of = just_spoken_of(request) if request.sentence.words == ("stop",) else []
        return spoken_of if len(spoken_of) == 1 and not spoken_of[0].is_an_alarm else []
    if action in _SILENCING and naming.is_of_alarms and not (naming.rest or ringing):
        ringing = [
            it for it in request.context.timers if it.is_ringing
        ]  # Any noise is "the alarm".
    if ringing and action in (*_SILENCING, TimerAction.ADD) and not naming.is_plural:
        return nearest(ringing, request)
    if action is TimerAction.STOP and naming.is_of_alarms and not naming.rest:
        timers = [it for it in request.context.timers if it.is_snoozed] or timers
    if "off" in slots and (may_be_the_houses(naming, request) and not naming.is_mine):
        return []
    if naming.rest and not naming.noun and names_a_device(naming, request):
        return []  # "Stop the washer" is not about the timer that is named after it.
    if _is_about_something_else(slots, naming, request):
        return []
    able = [it for it in timers if _suits(it, asked, slots, request)]
    if not (able or is_unsaid or "paused" in slots or asked.when):
        able = timers  # The reply says why nothing changes.
    return able if naming.is_plural else likeliest(able, naming, request)


def _is_about_something_else(slots: Slots, naming: Naming, request: Request) -> bool:
    """Whether words that name no timer follow on from talk of something else."""
    if naming.rest or naming.is_of_alarms or just_spoken_of(request):
        return False
    recent = request.context.recent
    if naming.noun:
        return isinstance(recent, RecentItems) and not naming.is_plural and any(
            it.id in recent.items and it.noun is StandingKind.TIMER for it in request.house.listed()
        )  # fmt: skip
    return "length" not in slots or isinstance(recent, RecentItems)


def _suits(timer: KitchenTimer, asked: ChangeKitchenTimers, slots: Slots, request: Request) -> bool:
    match asked.action:
        case TimerAction.PAUSE:
            return not timer.is_paused
        case TimerAction.RESUME:
            return timer.is_paused or bool(timer.skipped)
        case TimerAction.SKIP:
            return timer.is_an_alarm and (not asked.when or rings_at(timer, asked.when, request))
        case TimerAction.MOVE:
            return asked.when is not None if timer.is_an_alarm else asked.seconds is not None
        case TimerAction.ADD if "item" not in slots:
            return not timer.is_an_alarm or timer in just_spoken_of(request)
    return True


def _finding_none(
    asked: ChangeKitchenTimers, slots: Slots, naming: Naming, request: Request
) -> Intent | None:
    """Only for alarms: a word such as "timer" is answered for along with those of devices."""
    if request.sentence.words == ("stop",):
        return FixedReply(say("Nothing is ringing, so I did nothing."))
    if not naming.is_of_alarms or "paused" in slots:
        return None
    if (may_be_the_houses(naming, request) and not naming.is_mine) or names_a_device(
        naming, request
    ):
        return None
    if is_of_something_else(naming, request):
        return None
    if asked.action is TimerAction.MOVE and request.sentence.words[0] == "set":
        return None
    if asked.when and asked.action is TimerAction.SKIP:
        return FixedReply(say("No alarm is set for that day, so I changed nothing."))
    return _none_like(naming, request) if naming.rest else replace(asked, of_alarms=True)


def _none_like(naming: Naming, request: Request) -> FixedReply:
    words = request.sentence.quote(naming.rest)[:80]
    return FixedReply(say("I have no alarm like “{words}”, so I changed nothing.", words=words))


def _ids(timers: Iterable[KitchenTimer]) -> tuple[UUID, ...]:
    return tuple(it.id for it in timers)
