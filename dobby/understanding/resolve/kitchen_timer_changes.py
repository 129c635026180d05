"""From a sentence about kitchen timers that exist to the ones that are meant."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from dobby.kitchen_timers.changes import rings_on
from dobby.kitchen_timers.timer import KitchenTimer, TimerAction
from dobby.understanding.english.time_phrases import When, undashed
from dobby.understanding.english.time_words import times_of_day
from dobby.understanding.english.words import QUOTES, Sentence, Words, stem, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import FixedReply, Intent, RecentItems, StandingKind
from dobby.understanding.parsers.grammar.kitchen_timer_phrases import (
    ALARM_NOUNS,
    ASK,
    NOUNS,
    TAKE_BACK,
)
from dobby.understanding.parsers.templates import Slots
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.new_kitchen_timers import (
    asks_for_more,
    completed,
    has_a_security_alarm,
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

_ALL = frozenset({"all", "every", "both", "everything"})
_IT = frozenset({"it", "that", "this", "them", "those", "these"})
_IDLE = frozenset({
    "the", "my", "our", "a", "an", "any", "of", "one", "called", "named", "current", "active",
    "running", "ringing", "set", "i", "just", "damn", "bloody", "stupid", *QUOTES, *_ALL, *_IT,
})  # fmt: skip
_POSITIONS = {"first": 0, "second": 1, "third": 2, "last": -1, "latest": -1, "newest": -1}
_SILENCING = (TimerAction.STOP, TimerAction.SNOOZE)


@dataclass(frozen=True)
class _Naming:
    """The words that say which timers are meant."""

    rest: Words  # Without the noun and the idle words.
    noun: str | None
    is_plural: bool
    is_mine: bool
    is_it: bool

    @classmethod
    def of(cls, words: Words) -> "_Naming":
        noun = next((it for it in words if it in NOUNS), None)
        rest = tuple(it for it in words if it not in _IDLE and it not in NOUNS)
        is_plural = not _ALL.isdisjoint(words) or (noun or "").endswith("s") or "them" in words
        is_it = not (rest or noun or _IT.isdisjoint(words))
        return cls(rest, noun, is_plural, "my" in words, is_it)

    @property
    def is_of_alarms(self) -> bool:
        return self.noun in ALARM_NOUNS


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
    if (naming := _Naming.of(words)).is_plural and not naming.rest:
        return replace(asked, every=True)
    found = _named(naming.rest, offered, request) if naming.rest else []
    return replace(asked, timers=tuple(it.id for it in found)) if found else None


def _bound(slots: Slots, meant: str, request: Request) -> Intent | None:
    recent, said = request.context.recent, slots["item"].words if "item" in slots else ()
    if meant == TAKE_BACK:
        is_new = isinstance(recent, RecentItems) and recent.new and not request.context.asked
        own = [it for it in _recent(request) if not it.is_ringing] if is_new else []
        return ChangeKitchenTimers(TimerAction.CANCEL, _ids(own), every=True) if own else None
    if "loosely" in slots:
        return _any_question(request)
    naming = _Naming.of(said)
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
    unsure = _is_the_houses(naming, request) and not (naming.is_mine or is_silencing)
    return replace(asked, timers=_ids(timers), every=every, is_of_all=is_of_all, unsure=unsure)


def _any_question(request: Request) -> Intent | None:
    """Whatever else is asked about "the timer", how each of them stands will answer it."""
    timers = [it for it in request.context.timers if not it.is_an_alarm]
    words = [it for it in request.sentence.words if it not in _IDLE | NOUNS | {"on", "up", "left"}]
    is_of_a_device = any(request.targets.names_devices((it,)) for it in words)
    return AskKitchenTimers(_ids(timers), is_of_all=True) if timers and not is_of_a_device else None


def _question(slots: Slots, naming: _Naming, request: Request) -> Intent | None:
    timers, calendar = _meant(naming, request), request.house.calendar
    if "when" in slots:
        if not ((when := time_of(slots["when"].words, calendar.today)) and naming.noun):
            return None
        timers = [it for it in timers if _rings_at(it, when, request)]
    if naming.is_of_alarms:
        words = request.sentence.words
        is_a_clock = (
            naming.is_mine or naming.is_plural or not {"an", "time", "when"}.isdisjoint(words)
        )
        if _is_the_houses(naming, request) and not is_a_clock:
            return None
        if not timers and _names_a_device(naming, request):
            return None
        if naming.rest and not timers and _meant(replace(naming, rest=()), request):
            return _none_like(naming, request)
        return AskKitchenTimers(_ids(timers), of_alarms=True)
    is_open = not (naming.rest or naming.is_it)
    if is_open and not naming.noun:
        timers = [it for it in timers if not it.is_an_alarm or it.is_snoozed]
    if naming.is_it and not _recent(request):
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
    asked: ChangeKitchenTimers, slots: Slots, naming: _Naming, request: Request
) -> list[KitchenTimer]:
    timers, action = _meant(naming, request), asked.action
    if "was" in slots:
        timers = _named(slots["was"].words, timers, request)
    ringing = [it for it in timers if it.is_ringing]
    is_unsaid = not (naming.rest or naming.noun)
    if "ringing" in slots or (action is TimerAction.SNOOZE and is_unsaid):
        if noisy := [it for it in request.context.timers if it.is_ringing]:
            return _nearest(noisy, request)
        spoken_of = _recent(request) if request.sentence.words == ("stop",) else []
        return spoken_of if len(spoken_of) == 1 and not spoken_of[0].is_an_alarm else []
    if action in _SILENCING and naming.is_of_alarms and not (naming.rest or ringing):
        ringing = [
            it for it in request.context.timers if it.is_ringing
        ]  # Any noise is "the alarm".
    if ringing and action in (*_SILENCING, TimerAction.ADD) and not naming.is_plural:
        return _nearest(ringing, request)
    if action is TimerAction.STOP and naming.is_of_alarms and not naming.rest:
        timers = [it for it in request.context.timers if it.is_snoozed] or timers
    if "off" in slots and (_is_the_houses(naming, request) and not naming.is_mine):
        return []
    if naming.rest and not naming.noun and _names_a_device(naming, request):
        return []  # "Stop the washer" is not about the timer that is named after it.
    if _is_about_something_else(slots, naming, request):
        return []
    able = [it for it in timers if _suits(it, asked, slots, request)]
    if not (able or is_unsaid or "paused" in slots or asked.when):
        able = timers  # The reply says why nothing changes.
    return able if naming.is_plural else _likeliest(able, naming, request)


def _is_about_something_else(slots: Slots, naming: _Naming, request: Request) -> bool:
    """Whether words that name no timer follow on from talk of something else."""
    if naming.rest or naming.is_of_alarms or _recent(request):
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
            return timer.is_an_alarm and (not asked.when or _rings_at(timer, asked.when, request))
        case TimerAction.MOVE:
            return asked.when is not None if timer.is_an_alarm else asked.seconds is not None
        case TimerAction.ADD if "item" not in slots:
            return not timer.is_an_alarm or timer in _recent(request)
    return True


def _finding_none(
    asked: ChangeKitchenTimers, slots: Slots, naming: _Naming, request: Request
) -> Intent | None:
    """Only for alarms: a word such as "timer" is answered for along with those of devices."""
    if request.sentence.words == ("stop",):
        return FixedReply(say("Nothing is ringing, so I did nothing."))
    if not naming.is_of_alarms or "paused" in slots:
        return None
    if (_is_the_houses(naming, request) and not naming.is_mine) or _names_a_device(naming, request):
        return None
    if asked.action is TimerAction.MOVE and request.sentence.words[0] == "set":
        return None
    if asked.when and asked.action is TimerAction.SKIP:
        return FixedReply(say("No alarm is set for that day, so I changed nothing."))
    return _none_like(naming, request) if naming.rest else replace(asked, of_alarms=True)


def _none_like(naming: _Naming, request: Request) -> FixedReply | None:
    if len(naming.rest) > 4:
        return None
    words = request.sentence.quote(naming.rest)[:80]
    return FixedReply(say("I have no alarm like “{words}”, so I changed nothing.", words=words))


def _meant(naming: _Naming, request: Request) -> list[KitchenTimer]:
    timers = list(request.context.timers)
    if naming.is_it:
        countdowns = [] if request.context.recent else [it for it in timers if not it.is_an_alarm]
        return _recent(request) or [it for it in timers if it.is_ringing] or countdowns
    if naming.rest:
        timers = _named(naming.rest, timers, request)
    if not naming.noun:
        return timers
    of_that_kind = [it for it in timers if it.is_an_alarm == naming.is_of_alarms]
    timers = of_that_kind or [it for it in timers if naming.rest and it.name]
    person = request.house.view.person
    own = [it for it in timers if person in it.author.people]
    return own if naming.is_mine and (own or naming.is_of_alarms) else timers


def _named(words: Words, timers: Sequence[KitchenTimer], request: Request) -> list[KitchenTimer]:
    """Those with this name, length, time, setter or place in the order in which they were set."""
    wanted = {stem(it) for it in words if it not in ("for", "on")}
    names = [(it, {stem(word) for word in words_of(it.name)} - _IDLE) for it in timers if it.name]
    found = [it for it, name in names if wanted == name - {"for", "on"}]
    if found := found or [it for it, name in names if wanted and wanted <= name]:
        return found
    if len(words) == 1 and words[0] in _POSITIONS:
        at = _POSITIONS[words[0]]
        return list(timers[at:][:1])
    if words == ("next",):
        return sorted((it for it in timers if not it.is_paused), key=lambda it: it.due)[:1]
    if words in (("kitchen",), ("cooking",)):
        return [it for it in timers if not it.is_an_alarm]
    if (seconds := length_of(words)) is not None:
        return [it for it in timers if it.length == seconds]
    today = request.house.calendar.today
    if when := time_of(words, today) or time_of(("at", *words), today):
        return [it for it in timers if it.is_an_alarm and _rings_at(it, when, request)]
    return [it for it in timers if wanted == {stem(word) for word in words_of(it.author.speaker)}]


def _rings_at(timer: KitchenTimer, when: When, request: Request) -> bool:
    calendar, timing = request.house.calendar, timer.timing
    local = ((timing and timing.once) or timer.due).astimezone(calendar.locale.zone)
    at = timing.at if timing and timing.days and not timing.sun else local.time()
    times = times_of_day(when.clock or "", when.part)
    return (
        (not times or any((it.hour, it.minute) == (at.hour, at.minute) for it in times))
        and (when.part is None or (when.part == "morning") == (at.hour < 12))
        and (not when.days or bool(timing and set(when.days) <= set(timing.days)))
        and (not when.day or rings_on(timer, when.day, calendar.now, calendar.locale))
    )


def _likeliest(timers: list[KitchenTimer], naming: _Naming, request: Request) -> list[KitchenTimer]:
    """Of several, the one that was just spoken of is meant only by "it", or by no word at all."""
    recent = [it for it in _recent(request) if it in timers]
    return recent if recent and not (naming.noun or naming.rest) else timers


def _nearest(ringing: list[KitchenTimer], request: Request) -> list[KitchenTimer]:
    """Those that the speaker can hear, so that "stop" leaves an alarm in another bedroom."""
    room, view = request.context.room, request.house.view
    is_a_person = view.person in view.house.people
    near = [
        it
        for it in ringing
        if (room and it.place.room == room) or (is_a_person and it.author.person == view.person)
    ]
    return near or ringing


def _recent(request: Request) -> list[KitchenTimer]:
    recent = request.context.recent
    keys = set(recent.items if isinstance(recent, RecentItems) else ())
    return [it for it in request.context.timers if it.id in keys] if keys else []


def _is_the_houses(naming: _Naming, request: Request) -> bool:
    """Whether "the alarm" could be the one that guards the house."""
    is_plain = naming.noun == "alarm" and not (naming.rest or "clock" in request.sentence.words)
    return is_plain and has_a_security_alarm(request)


def _names_a_device(naming: _Naming, request: Request) -> bool:
    ways = (naming.rest, (*naming.rest, naming.noun or ""))
    return bool(naming.rest) and any(map(request.targets.names_devices, ways))


def _ids(timers: Iterable[KitchenTimer]) -> tuple[UUID, ...]:
    return tuple(it.id for it in timers)
