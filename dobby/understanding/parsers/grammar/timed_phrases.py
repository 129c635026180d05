"""Sentences that say when as well as what."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from dobby.understanding.english import time_words
from dobby.understanding.english.date_phrases import with_a_last_day
from dobby.understanding.english.words import Sentence, Words, pauses_after
from dobby.understanding.frames import Frame, FrameKind, Lexicon, PartKind
from dobby.understanding.parsers.templates import Rules, Slots, Template
from dobby.understanding.work_limit import spend

_TIMELY = re.compile(
    r"\b(secs?|seconds?|mins?|minutes?|hrs?|hours?|days?|weeks?|\d [smh]|[ap] ?m|o ?clock|tmrw?"
    r"|tonite|(half|quarter) past|mon|tues?|weds?|thu(rs?)?|fri|sat (and )?sun"
    r"|\w*(day|end|night|morning|evening|noon)s?|daily|(night|hour|month|year)ly|tomorrows?"
    r"|sun ?(set|rise|up|down)|sun (sets|rises|goes|comes|is|has)|suns|dawn|dusk"
    r"|(at|gets|getting|its|is|after|before) dark|daybreak|gets light|every|each|until|till?"
    r"|alternat(e|ing)|fortnight(ly)?|bi ?weekly|months?|year|christmas|xmas|halloween"
    r"|\d (st|nd|rd|th)"
    r"|(jan|febr?)(uary)?|march|april|june|july|aug(ust)?|(sept?|nov|dec)(ember)?|oct(ober)?"
    r"|(in|of|through|\d) may|may \d+"
    r"|(at|by|around|@) (about |half |quarter )?\d+)\b"
    r"|\d:\d"
)
_STARTS = frozenset({
    "in", "after", "for", "at", "by", "around", "about", "@", "on", "every", "each", "from", "this",
    "next", "until", "till", "til", "when", "once", "as", "a", "an", "half", "later", "during",
    "daily", "nightly", "everyday", "hourly", "monthly", "yearly", "the", "starting", "tmrw",
    "weekday", "weekdays", "weekends", "weeknights", "workdays", "mornings", "evenings", "nights",
    "wait", "school", "between", "up", "no", "right", "beginning", "tmr", "tonite", "weekly",
    "alternate", "alternating", "fortnightly", "biweekly", "through", "thru", "throughout", "all",
    "ending", "commencing", "over",
    "hold", "quarter", *(f"{it}s" for it in time_words.WEEKDAYS),
})  # fmt: skip
_LONGEST, _MOST_TRIES = 22, 8
_DANGLING = re.compile(r"\b(at|by|around|for|in|until) (1?\d|2[0-4])$|\d [ap]m\b|\d:\d")
_TO_DO = "(turn|switch|come|go|shut|be turned|be switched|be|turning|coming|going)"
# Ways of putting a command that people keep for later, each with the plain way.
_RECAST = Rules(
    [
        *(
            (
                f"[set|schedule|program|have|make|get|tell] <it:any> [to|should|will] {_TO_DO}"
                f" {way}",
                f"turn {way} {{}}",
            )
            for way in ("on", "off")
        ),
        *(
            (
                f"[set|schedule|program|have|make|get|tell] <it:any> [to|should] ({verb}|{done})",
                f"{verb} {{}}",
            )
            for verb, done in (
                ("open", "opened"),
                ("close", "closed"),
                ("lock", "locked"),
                ("start", "started"),
                ("stop", "stopped"),
                ("run", "running"),
            )
        ),
        ("(keep|leave|have|hold|schedule) <it:any>", "get {}"),
        (
            "[set|schedule|have|make|get] <it:any> [to|should] (reach|go|drop|change|be set)"
            " <more:any>",
            "set {} {more}",
        ),
        *(
            (f"(make sure|ensure|see) [that] <it:any> (is|are|gets|get) ({done})", f"{verb} {{}}")
            for verb, done in (
                ("close", "closed|shut"),
                ("lock", "locked"),
                ("turn off", "turned off"),
                ("turn on", "turned on"),
            )
        ),
        ("(schedule <it:any>|let <it:any> run)", "turn on {}"),
        ("[get|have] <it:any> (needs|need|has|have|ought) to (be|go|come) on", "turn on {}"),
        ("[get|have] <it:any> (needs|need|has|have|ought) to (be|go) off", "turn off {}"),
        ("(make sure|be sure|dont forget) to <it:any>", "{}"),
        ("([and] then|and) <it:any>", "{}"),
        (
            "(set|make|create|add) [up] a [new] (timer|schedule) (that|which) turns <it:any>",
            "turn {}",
        ),
        ("(keep|leave|hold) <it:any> open", "open {}"),
        ("(keep|leave|hold) <it:any> (closed|shut)", "close {}"),
        ("(keep|leave|run) <it:any> (running|going)", "start {}"),
        ("(schedule|always|remember to|from now on|going forward) <it:any>", "{}"),
        (
            "(set|start|make|create|add|put) [up] [a|an] [new] (timer|schedule) (to|for|that)"
            " <it:any>",
            "{}",
        ),
    ]
)
_A_TEMPERATURE = Template(
    "[get|have|make|keep|hold|set|bring|make sure] [it|its|the house|<device>]"
    " [to be|is|should be|needs to be|has to be|warmed up|up|down]"
    " [at|to] <level:any> [°|degrees] [[in] <device>]"
)
_EITHER = frozenset({"on", "the", *time_words.PARTS_OF_DAY})  # As in "good night at ten".
_UNTIL = ("until", "till", "til")
_JOINS = ("and", "then", "but")


@lru_cache(maxsize=256)
def is_timely(words: Words) -> bool:
    """Whether any of the words could speak of a time."""
    return bool(_TIMELY.search(time_words.in_digits(words)))


def timed_commands(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    if not is_timely(sentence.words):
        return
    for rest, when, is_first in islice(_without_a_time(sentence.words, lexicon), _MOST_TRIES):
        if is_first and when[0] in _UNTIL and rest[0] in _JOINS:
            continue  # "Until five, then start it" is the end of a wait, and not of the command.
        command = sentence.with_words(rest).plain()
        words = command.words
        if command.doubtful or not words or _DANGLING.search(time_words.in_digits(words)):
            continue
        slots = {"command": words, "when": when}
        # In "lamp on and fan off at 7", the time may be the last clause's alone.
        starts = [at for at in range(1, len(words)) if _starts_a_clause(words, at)]
        if starts and not is_first:
            slots["clauses"] = words[starts[0] :]
        yield Frame(FrameKind.TIMED_COMMAND, slots)


def timed_pairs(sentence: Sentence, _lexicon: Lexicon) -> Iterator[Frame]:
    """For "on at seven and off at nine"."""
    words = sentence.words
    for at in range(2, len(words) - 1) if is_timely(words) else ():
        if words[at - 1] not in _JOINS and _starts_a_clause(words, at):
            yield Frame(FrameKind.TIMED_PAIR, {"first": words[:at], "second": _trimmed(words[at:])})


def plain_commands(sentence: Sentence, _lexicon: Lexicon) -> Iterator[Frame]:
    """Plain ways to put "have the fan come on" and "68 in the bedroom"."""
    reworded = (
        tuple(word for piece in form.split() for word in _filled(piece, slots))
        for slots, forms in _RECAST.matches(sentence.words)
        for form in forms
    )
    for words in islice(reworded, _MOST_TRIES):
        yield Frame(PartKind.PLAIN_COMMAND, {"command": words})
    for slots in _A_TEMPERATURE.matches(sentence.words):
        device, level = slots.get("device", ("the", "temperature")), slots["level"].words
        if re.fullmatch(r"\d+(\.\d+)?", time_words.in_digits(level)):
            words = ("set", *device, "to", *level, "degrees")
            yield Frame(PartKind.PLAIN_COMMAND, {"command": words})


def _without_a_time(words: Words, lexicon: Lexicon) -> Iterator[tuple[Words, Words, bool]]:
    """The rest, the time, and whether all of that came first. The most is taken first."""
    size, spans = len(words), list(time_spans(words, lexicon))
    found = [[span] for span in spans if span.start == 0 or span.stop == size]
    found += [
        [a, b] for a in spans if a.start == 0 for b in spans if b.stop == size and a.stop < b.start
    ]
    found.sort(key=lambda it: sum(map(len, it)), reverse=True)
    if set(_JOINS).isdisjoint(words):
        inner = sorted(
            (it for it in spans if it.start > 0 and it.stop < size), key=len, reverse=True
        )
        found += [[it] for it in inner[:2]]
        found += [
            [a, b]
            for a in inner[:2]
            for b in spans
            if (b.stop == size and a.stop < b.start) or (b.start == 0 and b.stop < a.start)
        ]
    for taken in found:
        rest = tuple(word for at, word in enumerate(words) if not any(at in it for it in taken))
        said = _as_one_time([words[it.start : it.stop] for it in taken], lexicon)
        is_a_time = lexicon.is_a_time(said)
        # What is left of a longer time could pass for something else: "half" is a brightness.
        around = {at for it in spans if _is_within(taken, it) for at in it}
        left = {words[at] for at in around.difference(*taken)}
        if rest and is_a_time and left <= _EITHER:
            yield rest, said, taken[-1].start == 0


def _as_one_time(pieces: list[Words], lexicon: Lexicon) -> Words:
    """In "until Sunday, open it at 7", the hour is the command's, and not the end's."""
    if pieces[1:] and pieces[1][0] in ("at", "around", "every", "each"):
        bounded = (*with_a_last_day(pieces[0]), *pieces[1])
        if lexicon.is_a_time(with_a_last_day(pieces[0])) and lexicon.is_a_time(bounded):
            return bounded
    return tuple(word for piece in pieces for word in piece)


def time_spans(words: Words, lexicon: Lexicon) -> Iterator[range]:
    for start, word in enumerate(words):
        if word not in _STARTS and not time_words.is_of_time(word):
            continue
        for stop in range(start + 1, min(len(words), start + _LONGEST) + 1):
            if is_timely(words[start:stop]):
                spend(40)
                # "Next week" is a time only beside the days that it narrows.
                days = ("every", "day") if words[stop - 1] in ("week", "month") else ()
                span = words[start:stop]
                if lexicon.is_a_time(span) or (days and lexicon.is_a_time((*days, *span))):
                    yield range(start, stop)


def _filled(piece: str, slots: Slots) -> Words:
    return slots[piece.strip("{}") or "it"].words if piece.startswith("{") else (piece,)


def _is_within(taken: list[range], span: range) -> bool:
    return any(it != span and span.start <= it.start and it.stop <= span.stop for it in taken)


def _trimmed(words: Words) -> Words:
    while words and words[0] in _JOINS:
        words = words[1:]
    return tuple(
        word for at, word in enumerate(words) if word != "again" and (at, word) != (0, "back")
    )


def _starts_a_clause(words: Words, at: int) -> bool:
    return words[at] in _JOINS or pauses_after(words[at - 1])
