"""A watch's condition in any words, reworded as one that the grammar reads."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dobby.standing.state_check import Check
from dobby.understanding.english import time_words
from dobby.understanding.english.caveats import has_a_condition, has_a_time
from dobby.understanding.english.words import Words, numbers_at
from dobby.understanding.frames import Frame
from dobby.understanding.resolve.conditions import ConditionResolver
from dobby.understanding.resolve.watch_requests import whole_conditions
from dobby.understanding.rewording.attempt import Attempt, apart, taken, without
from dobby.understanding.rewording.schedules import length_in
from dobby.values.quantities import is_a_unit
from dobby.watches.condition import Condition

_LEAST_LIKE, _FAR_BEHIND, _MOST_NAMES = 0.42, 0.3, 4
# Each state as the grammar words it, with other ways to say it.
_STATES = {
    "is open": "is open|gets opened|is ajar|is left standing open|someone opens it|is left up"
    "|someone comes through it",
    "is closed": "is closed|gets shut|someone closes it|comes down",
    "is locked": "is locked|someone locks it|is secured",
    "is unlocked": "is unlocked|someone unlocks it|gets unbolted",
    "is on": "is on|comes on|is left running|someone turns it on|kicks in|is being used|starts up"
    "|is still going|is lit",
    "is off": "is off|turns off|gets switched off|shuts down|cuts out|stops working",
    "is home": "gets home|is back|arrives|walks in|shows up|turns up|makes it home|gets in",
    "is away": "leaves|goes out|is gone|heads off|is out|sets off|left the house",
    "is offline": "goes offline|goes down|drops out|loses its connection|disconnects|dies"
    "|stops responding|is down|drops|is unreachable|cuts out|outages",
    "is online": "is back online|comes back up|reconnects|is working again",
    "is wet": "gets wet|finds water|is leaking|there is a flood|picks up moisture",
    "is detecting motion": "there is movement|someone walks through|somebody is there"
    "|picks up motion|anyone is moving around|anything moves",
    "is finished": "is done|finishes its cycle|has ended|wraps up|is ready to unload|is complete",
    "is running": "starts running|begins a cycle|is running",
    "is playing": "is playing|starts playing music",
    "is docked": "is back on its dock|returns to base",
    "rings": "rings|someone presses it",
    "goes off": "goes off|sounds|is triggered|starts beeping|detects something|trips",
    "is low": "is running low|is nearly empty|is almost flat|is about to run out",
}
_OPPOSITES = (("on", "off"), ("open", "closed"), ("locked", "unlocked"), ("online", "offline"))
_SAME_AS = {
    "opens": "open", "opened": "open", "shut": "closed", "close": "closed", "closes": "closed",
    "lock": "locked", "locks": "locked", "unlock": "unlocked", "unlocks": "unlocked",
}  # fmt: skip
_NOT = re.compile(
    r"\b(no one|not|no|never|nobody|nothing|(is|are|has|have|does|do|did)nt|(forget|fail)\w* to)\b"
)
_WAYS = {
    "above": r"above|over|past|exceed\w*|more|higher|greater|warmer|hotter|tops|beyond|north|up to"
    r"|climbs|rises|least|>",
    "below": r"below|under|beneath|less|lower|colder|cooler|south|down to|drops|falls|dips|sinks|<",
}
# Reaching or leaving one is neither coming home nor going out.
_A_ZONE = re.compile(r"\b(to|at|reaches|leaves) (the )?(work|school|college|gym)\b")
_OF_HEAT = re.compile(r"\b(degrees|warm\w*|hot\w*|cold\w*|cool\w*|freez\w+|temp\w*)\b|°")
# What a condition is about if it names nothing.
_IMPLIED = {
    "power": re.compile(r"\d (k?w|(kilo)?watts?)\b"),
    "washer": re.compile(r"\b(wash|washing|laundry|load|clothes)\b"),
    "outside": re.compile(r"\b(freez\w+|frost\w*|outdoors|out there)\b"),
}
_AROUND_A_LENGTH = re.compile(
    r"\b(for |after |in |within )?((more|longer) than |over |at least |about |the (last|past) )?"
    r"LENGTH( or (more|longer)| straight| in a row| at a (time|stretch))?"
)


def condition_in(
    words: Words, subjects: list[Words], attempt: Attempt
) -> tuple[tuple[Condition, ...], Frame] | None:
    """`subjects` are names from elsewhere in the sentence, which "it" may stand for."""
    if found := _read(words, attempt):
        return found
    tail: Words = ()
    if length := length_in(words):
        tail = ("for", *taken(words, length))
        marked = " ".join((*words[: length.start], "LENGTH", *words[length.stop :]))
        words = tuple(_AROUND_A_LENGTH.sub("", marked).split())
    if has_a_time(words) or has_a_condition(words) or _A_ZONE.search(" ".join(words)):
        return None
    # Part of a name could be another device's: "door" is not the patio door alone.
    spans = sorted(apart(attempt.names_in(words)), key=len, reverse=True)
    own = [(taken(words, it), without(words, it)) for it in spans[:_MOST_NAMES]]
    implied = [(name,) for name, signs in _IMPLIED.items() if signs.search(" ".join(words))]
    for name, rest in own or [(it, words) for it in (subjects or implied)[:_MOST_NAMES]]:
        name, rest = _with_its_place(name, rest, attempt)
        if (
            found := _threshold(name, rest, tail, attempt)
            if _number_in(rest)
            else _state(name, rest, tail, attempt)
        ):
            return found
    return None


def _read(words: Words, attempt: Attempt) -> tuple[tuple[Condition, ...], Frame] | None:
    request = attempt.request
    resolver = ConditionResolver(request.house.view, request.targets, request.house.calendar.today)
    match whole_conditions(request, resolver).resolve(words):
        case (tuple() as found, frame):
            return found, frame
    return None


def _with_its_place(name: Words, rest: Words, attempt: Attempt) -> tuple[Words, Words]:
    is_a_place = attempt.request.targets.is_a_place
    for span in () if is_a_place(name) else attempt.names_in(rest):
        if is_a_place(place := taken(rest, span)):
            return (*place, *name), without(rest, span)
    return name, rest


def _number_in(words: Words) -> range | None:
    for at, word in enumerate(words):
        if ends := [end for _, end in numbers_at(words, at) if word != "one"]:
            unit = words[max(ends) : max(ends) + 1]
            has_a_unit = (
                unit and (is_a_unit(unit[0]) or unit[0] in ("%", "percent")) and unit != ("in",)
            )
            return range(at, max(ends) + bool(has_a_unit))
        if word == "freezing":
            return range(at, at + 1)
    return None


def _threshold(
    name: Words, rest: Words, tail: Words, attempt: Attempt
) -> tuple[tuple[Condition, ...], Frame] | None:
    number, said = _number_in(rest) or range(0), time_words.in_digits(rest)
    if _NOT.search(said) or _number_in(without(rest, number)):
        return None
    ways = [way for way, signs in _WAYS.items() if re.search(rf"(?<!\w)({signs})(?!\w)", said)]
    if len(ways) > 1:
        return None
    for subject in [(*name, "temperature"), name] if _OF_HEAT.search(said) else [name]:
        words = (*subject, "is", *(ways or ["above"]), *taken(rest, number), *tail)
        if found := _read(words, attempt):
            return found if ways else (tuple(_reaching(it, attempt) for it in found[0]), found[1])
    return None


def _reaching(condition: Condition, attempt: Attempt) -> Condition:
    """A level that a reading "hits" is on the far side of where it is."""
    now = attempt.request.house.view[condition.device].state.get(condition.field)
    is_higher = isinstance(now, int | float) and now > (condition.number or 0)
    return replace(condition, check=Check.BELOW) if is_higher else condition


def _state(
    name: Words, rest: Words, tail: Words, attempt: Attempt
) -> tuple[tuple[Condition, ...], Frame] | None:
    said, denials = _NOT.subn("", " ".join(it for it in rest if it != "the"))
    if denials > 1 or not said.strip():
        return None
    for state in _states_like(tuple(said.split()), attempt):
        if denials and not state.startswith("is "):
            continue
        worded = (_denied(state) if denials else state).split()
        if found := _read((*name, *worded, *tail), attempt):
            return found
    return None


def _denied(state: str) -> str:
    """A door that nobody has shut is open, which is how a watch on it would be worded."""
    return "is open" if state == "is closed" else state.replace("is ", "is not ", 1)


def _states_like(words: Words, attempt: Attempt) -> Iterator[str]:
    """The states that the words are like, but never the opposite of one that they name."""
    said = {_SAME_AS.get(it, it) for it in words}
    pairs = [pair for both in _OPPOSITES for pair in (both, both[::-1])]
    ruled_out = {f"is {other}" for one, other in pairs if one in said and other not in said}
    ranked = attempt.ranked(words, _STATES)
    # If the words plainly name a state that the device lacks, no other is put in its place.
    least = max(_LEAST_LIKE, ranked[0][1] - _FAR_BEHIND)
    for state, likeness in ranked:
        if state not in ruled_out and (likeness >= least or state[3:] in said):
            yield state
            if state in ("is on", "is running") and "on" not in said:
                yield "is open"  # As a valve is, while water runs.
