"""From frames about existing schedules, timers, watches and breaches to the ones that are meant."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.time_words import in_digits, length
from dobby.understanding.english.words import QUOTES, Words, pauses_after, stem
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import (
    FixedReply,
    ManageStanding,
    RecentItems,
    StandingAction,
    StandingItem,
    StandingKind,
)
from dobby.understanding.parsers.grammar.standing_phrases import NOUNS
from dobby.understanding.parsers.templates import Slots, target_in
from dobby.understanding.resolve.request import Request
from dobby.understanding.resolve.standing_names import IDLE_WORDS, alike, called
from dobby.understanding.resolve.targets import Targets
from dobby.wording import Message, say

_SCHEDULES = (StandingKind.SCHEDULE, StandingKind.TIMER)
_TAKES = {
    **dict.fromkeys((StandingAction.SKIP, StandingAction.MOVE, StandingAction.EXTEND), _SCHEDULES),
    **dict.fromkeys((StandingAction.ACKNOWLEDGE, StandingAction.SNOOZE), (StandingKind.BREACH,)),
    StandingAction.LIST: tuple(StandingKind),
}
# No device takes these.
_OWN_VERBS = (
    StandingAction.SKIP,
    StandingAction.RENAME,
    StandingAction.ACKNOWLEDGE,
    StandingAction.SNOOZE,
)
_ALL = frozenset({"all", "every", "everything", "both"})
_IT = (("it",), ("that",), ("them",), ("this",), ("that", "one"), ("those",))


def manage(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    declined = None
    for frame in frames:
        slots, action = frame.slots, StandingAction(frame.means[0])
        when = _when(slots, action, request.house.calendar.today)
        if when is None and not {"when", "time", "more", "end"}.isdisjoint(slots):
            continue
        if "length" in slots and not length(in_digits(slots["text"].words)):
            continue
        value = slots["text"].words if "text" in slots else ()
        if action is StandingAction.CHANGE and any(map(pauses_after, value[:-1])):
            continue  # What follows the comma is no part of the new value.
        is_about_none = action is StandingAction.SUGGEST
        found = ManageStanding(action) if is_about_none else items_named(slots, action, request)
        if isinstance(found, ManageStanding):
            text = request.sentence.quote(slots["text"].words) if "text" in slots else ""
            return Interpretation(replace(found, when=when, text=text.strip(QUOTES)), frame)
        if found:
            declined = Interpretation(found, frame)
    return declined


def more_time(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """A longer run for a timer that is running."""
    for frame in frames:
        slots = frame.slots
        if not (when := _when(slots, StandingAction.EXTEND, request.house.calendar.today)):
            continue
        # "Keep it on" is not about a timer that is to turn it on.
        contrary = f"turn_{slots.get('way', '')}"
        running = [it for it in request.house.listed() if it.ends_with]
        timers = [it for it in running if contrary not in it.ends_with]
        if timers := _timers(
            slots["item"].words if "item" in slots else (), timers, request.targets
        ):
            longer = ManageStanding(StandingAction.EXTEND, tuple(timers), when=when)
            return Interpretation(longer, frame)
    return None


def timer_question(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    for frame in frames:
        timers = [it for it in request.house.listed() if it.noun is StandingKind.TIMER]
        named = target_in(frame.slots)[1]
        if timers := alike(named, timers, request.targets) if named else timers:
            return Interpretation(ManageStanding(StandingAction.LIST, tuple(timers)), frame)
    return None


def _timers(words: Words, timers: Sequence[StandingItem], targets: Targets) -> list[StandingItem]:
    recent = targets.context.recent
    if words and words not in _IT:
        rest = tuple(it for it in words if stem(it) not in ("timer", "countdown"))
        return called(words, timers) or alike(rest, timers, targets)
    if isinstance(recent, RecentItems):
        return [it for it in timers if it.id in recent.items]
    return [] if recent else list(timers)


def _when(slots: Slots, action: StandingAction, today: date) -> When | None:
    if "more" in slots:
        more = when_of(("for", *slots["more"].words), today)
        if not (more and more.lasts):
            return None
        # A delay moves the whole schedule, and a length only its end.
        seconds = more.lasts * int(slots.get("sign", 1))
        return When(delay=seconds) if "whole" in slots else When(lasts=seconds)
    if "end" in slots:
        said = slots["end"].words
        end = when_of(said, today) or when_of(("at", *said), today)
        return When(until=end) if end and (end.has_a_time or end.day) and not end.days else None
    words = next((slots[it].words for it in ("when", "time") if it in slots), ())
    when = when_of(words, today) or ("time" in slots and when_of(("at", *words), today)) or None
    if action is StandingAction.MOVE and when and when.delay and words[-1:] == ("later",):
        return None  # "An hour later" counts from the schedule's time, and not from now.
    if when is None or action is StandingAction.MOVE:
        return when
    if when.has_dates and not _is_a_few_dates(when):
        return None
    if action in (StandingAction.SKIP, StandingAction.LIST):
        return when if not when.has_a_time and not when.lasts and not when.until else None
    return (
        when
        if when.is_now
        or (action is StandingAction.PAUSE and when == When(day=when.day, weekly=when.weekly))
        else None
    )


def _is_a_few_dates(when: When) -> bool:
    """Whether it is a stretch of up to a year, such as "from 20 to 27 December"."""
    if not (when.first and when.last) or (when.every_days, when.every_weeks) != (1, 1):
        return False
    return 0 <= (when.last - when.first).days <= 366


def items_named(
    slots: Slots, action: StandingAction, request: Request
) -> ManageStanding | FixedReply | None:
    words, recent = slots["item"].words if "item" in slots else (), request.context.recent
    if words[:1] in (("a",), ("an",)) and action is not StandingAction.LIST:  # "Set a timer to ..."
        return None
    takes = _TAKES.get(action, (*_SCHEDULES, StandingKind.WATCH))
    said = [it for word in words for it in NOUNS.get(stem(word), ())] or NOUNS.get(
        slots.get("noun", ""), ()
    )
    if action in (StandingAction.ACKNOWLEDGE, StandingAction.SNOOZE) and StandingKind.WATCH in said:
        said = takes
    nouns = [it for it in said if it in takes]
    able = [it for it in request.house.listed() if it.noun in takes]
    if StandingKind.BREACH in nouns and any(it.noun is StandingKind.BREACH for it in able):
        nouns = [StandingKind.BREACH]
    if exact := called(words, able):
        return ManageStanding(action, tuple(exact))
    if said and not nouns:
        return None
    able = [it for it in able if it.noun in (nouns or takes)]
    rest = tuple(it for it in words if it not in IDLE_WORDS | _ALL and stem(it) not in NOUNS)
    is_plural = (
        "all" in slots
        or not _ALL.isdisjoint(words)
        or any(it != stem(it) and stem(it) in NOUNS for it in words)
    )
    is_sure = bool(nouns) or (action in _OWN_VERBS and "shy" not in slots)
    if words in _IT or not rest:
        spoken = [it for it in able if isinstance(recent, RecentItems) and it.id in recent.items]
        if spoken and not is_plural:
            return ManageStanding(action, tuple(spoken), every=True)
        is_meant = (is_sure and "recent" not in slots) or (
            action is StandingAction.ACKNOWLEDGE and able and not words
        )
        return (
            ManageStanding(action, tuple(able), is_plural, (nouns or takes)[0])
            if is_meant
            else None
        )
    if found := alike(rest, able, request.targets, by_device=is_sure):
        return ManageStanding(action, tuple(found), is_plural, (nouns or takes)[0])
    if nouns and len(rest) < 5:
        return FixedReply(_none_like(nouns[0], request.sentence.quote(words)[:80]))
    return None


def _none_like(kind: StandingKind, words: str) -> Message:
    match kind:
        case StandingKind.SCHEDULE:
            return say("I have no schedule like “{words}”, so I changed nothing.", words=words)
        case StandingKind.TIMER:
            return say("I have no timer like “{words}”, so I changed nothing.", words=words)
        case StandingKind.WATCH:
            return say("I have no watch like “{words}”, so I changed nothing.", words=words)
        case StandingKind.BREACH:
            return say("I have no breach like “{words}”, so I changed nothing.", words=words)
