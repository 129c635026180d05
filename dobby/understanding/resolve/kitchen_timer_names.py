"""Which kitchen timers some words name."""

from collections.abc import Sequence
from dataclasses import dataclass

from dobby.kitchen_timers.changes import rings_on
from dobby.kitchen_timers.timer import KitchenTimer
from dobby.understanding.english.time_phrases import When
from dobby.understanding.english.time_words import times_of_day
from dobby.understanding.english.words import QUOTES, Words, stem, words_of
from dobby.understanding.intents import RecentItems
from dobby.understanding.parsers.grammar.kitchen_timer_phrases import ALARM_NOUNS, NOUNS
from dobby.understanding.parsers.grammar.standing_phrases import names_a_kind
from dobby.understanding.resolve.new_kitchen_timers import has_a_security_alarm, length_of, time_of
from dobby.understanding.resolve.request import Request

_ALL = frozenset({"all", "every", "both", "everything"})
_IT = frozenset({"it", "that", "this", "them", "those", "these"})
IDLE_WORDS = frozenset({
    "the", "my", "our", "a", "an", "any", "of", "one", "called", "named", "current", "active",
    "running", "ringing", "set", "i", "just", "damn", "bloody", "stupid", *QUOTES, *_ALL, *_IT,
})  # fmt: skip
_CLAUSE_WORDS = frozenset({"if", "when", "whenever", "is", "was", "goes", "went", "to", "from"})
_LONGEST_NAME = 3
_POSITIONS = {"first": 0, "second": 1, "third": 2, "last": -1, "latest": -1, "newest": -1}


@dataclass(frozen=True)
class Naming:
    """The words that say which timers are meant."""

    rest: Words  # Without the noun and the idle words.
    noun: str | None
    is_plural: bool
    is_mine: bool
    is_it: bool

    @classmethod
    def of(cls, words: Words) -> "Naming":
        noun = next((it for it in words if it in NOUNS), None)
        rest = tuple(it for it in words if it not in IDLE_WORDS and it not in NOUNS)
        is_plural = not _ALL.isdisjoint(words) or (noun or "").endswith("s") or "them" in words
        is_it = not (rest or noun or _IT.isdisjoint(words))
        return cls(rest, noun, is_plural, "my" in words, is_it)

    @property
    def is_of_alarms(self) -> bool:
        return self.noun in ALARM_NOUNS


def timers_meant(naming: Naming, request: Request) -> list[KitchenTimer]:
    timers = list(request.context.timers)
    if naming.is_it:
        countdowns = [] if request.context.recent else [it for it in timers if not it.is_an_alarm]
        return just_spoken_of(request) or [it for it in timers if it.is_ringing] or countdowns
    if naming.rest:
        by_name = _with_the_name(naming.rest, timers)
        if not (naming.noun or by_name) and _is_a_room_or_a_person(naming.rest, request):
            return []  # "The kitchen timer" and "Robin's timer" need their noun.
        timers = timers_named(naming.rest, timers, request)
    if not naming.noun:
        return timers
    of_that_kind = [it for it in timers if it.is_an_alarm == naming.is_of_alarms]
    timers = of_that_kind or [it for it in timers if naming.rest and it.name]
    person = request.house.view.person
    own = [it for it in timers if person in ((it.sleeper,) if it.sleeper else it.author.people)]
    return own if naming.is_mine and (own or naming.is_of_alarms) else timers


def timers_named(
    words: Words, timers: Sequence[KitchenTimer], request: Request
) -> list[KitchenTimer]:
    """Those with this name, length, time, setter or place in the order in which they were set."""
    if found := _with_the_name(words, timers):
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
        return [it for it in timers if it.is_an_alarm and rings_at(it, when, request)]
    return [it for it in timers if _stems(words) == _stems(words_of(it.author.speaker))]


def _stems(words: Words) -> set[str]:
    return {stem(it) for it in words if it not in ("for", "on")}


def _with_the_name(words: Words, timers: Sequence[KitchenTimer]) -> list[KitchenTimer]:
    wanted = _stems(words)
    names = [(it, _stems(words_of(it.name)) - IDLE_WORDS) for it in timers if it.name]
    whole = [it for it, name in names if wanted == name]
    return whole or [it for it, name in names if wanted and wanted <= name]


def _is_a_room_or_a_person(words: Words, request: Request) -> bool:
    people = request.house.view.house.people.values()
    is_a_person = any(words == words_of(it.name) for it in people)
    return is_a_person or words == ("kitchen",)


def rings_at(timer: KitchenTimer, when: When, request: Request) -> bool:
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


def likeliest(timers: list[KitchenTimer], naming: Naming, request: Request) -> list[KitchenTimer]:
    """Of several, the one that was just spoken of is meant only by "it", or by no word at all."""
    recent = [it for it in just_spoken_of(request) if it in timers]
    return recent if recent and not (naming.noun or naming.rest) else timers


def nearest(ringing: list[KitchenTimer], request: Request) -> list[KitchenTimer]:
    """Those that the speaker can hear, so that "stop" leaves an alarm in another bedroom."""
    room, view = request.context.room, request.house.view
    is_a_person = view.person in view.house.people
    near = [
        it
        for it in ringing
        if (room and it.place.room == room) or (is_a_person and it.rings_for == view.person)
    ]
    return near or ringing


def just_spoken_of(request: Request) -> list[KitchenTimer]:
    recent = request.context.recent
    keys = set(recent.items if isinstance(recent, RecentItems) else ())
    return [it for it in request.context.timers if it.id in keys] if keys else []


def may_be_the_houses(naming: Naming, request: Request) -> bool:
    """Whether "the alarm" could be the one that guards the house."""
    is_plain = naming.noun == "alarm" and not (naming.rest or "clock" in request.sentence.words)
    return is_plain and has_a_security_alarm(request)


def names_a_device(naming: Naming, request: Request) -> bool:
    ways = (naming.rest, (*naming.rest, naming.noun or ""))
    return bool(naming.rest) and any(map(request.targets.names_devices, ways))


def is_of_something_else(naming: Naming, request: Request) -> bool:
    """Whether words that fit no alarm are of a device, a watch or a clause, and so no name."""
    is_a_clause = len(naming.rest) > _LONGEST_NAME or not _CLAUSE_WORDS.isdisjoint(naming.rest)
    return is_a_clause or names_a_kind(naming.rest) or names_a_device(naming, request)
