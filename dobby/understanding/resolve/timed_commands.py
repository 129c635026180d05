"""Sentences that say when as well as what. The rest must be a whole command without those words."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from dobby.understanding.english import time_words
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.words import Sentence, Words, pauses_after
from dobby.understanding.intents import (
    NO_COMMANDS,
    Confirm,
    FixedReply,
    Intent,
    RunCommands,
    RunLater,
    RunScene,
    SpeakerContext,
    WhichDevice,
)
from dobby.understanding.parsers.templates import Rules, Slots, Template
from dobby.understanding.work_limit import spend
from dobby.wording import say

_TIMELY = re.compile(
    r"\b(secs?|seconds?|mins?|minutes?|hrs?|hours?|days?|weeks?|\d [smh]|[ap] ?m|oclock|tmrw"
    r"|\w*(day|end|night|morning|evening|noon)s?|daily|(night|hour|month|year)ly|tomorrows?"
    r"|sun ?(set|rise|up|down)|sun (sets|rises|goes|comes)|dawn|dusk|(at|gets|after|before) dark"
    r"|daybreak|gets light|every|each|until|till?|(at|by|around|@) (about |half |quarter )?\d+)\b"
    r"|\d:\d"
)
_STARTS = frozenset({
    "in", "after", "for", "at", "by", "around", "about", "@", "on", "every", "each", "from", "this",
    "next", "until", "till", "til", "when", "once", "as", "a", "an", "half", "later", "during",
    "daily", "nightly", "everyday", "hourly", "monthly", "yearly", "the", "starting", "tmrw",
    "weekday", "weekdays", "weekends", "weeknights", "workdays", "mornings", "evenings", "nights",
    "wait", "school", *(f"{it}s" for it in time_words.WEEKDAYS),
})  # fmt: skip
_LONGEST, _MOST_TRIES = 18, 8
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
_ONE_AT_A_TIME = FixedReply(
    say("Ask for those one at a time, so that it is clear which is for when. I did nothing.")
)
_JOINS = ("and", "then", "but")


def is_timely(words: Words) -> bool:
    return bool(_TIMELY.search(time_words.in_digits(words)))


@dataclass(frozen=True)
class TimedCommandResolver:
    today: date
    context: SpeakerContext
    read: Callable[[Sentence, SpeakerContext], Intent | None]

    def meaning(self, sentence: Sentence) -> RunLater | FixedReply | None:
        whole = self._one(sentence, self.context)
        if whole is None or (isinstance(whole, RunLater) and whole.unsure):
            parts = self._two(sentence)
            return parts if isinstance(parts, RunLater) else whole or parts
        return whole

    def _one(self, sentence: Sentence, context: SpeakerContext) -> RunLater | FixedReply | None:
        for rest, when, is_first in islice(self._peeled(sentence.words), _MOST_TRIES):
            less = replace(sentence, words=rest).plain()
            if (
                less.doubtful
                or not less.words
                or _DANGLING.search(time_words.in_digits(less.words))
            ):
                continue
            what = self._command(less, context)
            if what is None and when.lasts:  # "Sprinklers for ten minutes."
                what = self.read(replace(less, words=("turn", "on", *less.words)), context)
            match what:
                case FixedReply():
                    return what
                case RunCommands() | RunScene() | WhichDevice() | Confirm():
                    # In "lamp on and fan off at 7", the time may be the fan's alone.
                    return RunLater(
                        what, when, unsure=not is_first and _has_clauses(less.words, what)
                    )
        return None

    def _two(self, sentence: Sentence) -> RunLater | FixedReply | None:
        """For "on at seven and off at nine"."""
        words = sentence.words
        for at in range(2, len(words) - 1):
            if words[at - 1] in _JOINS or not _starts_a_clause(words, at):
                continue
            start, end = replace(sentence, words=words[:at]).plain(), _trimmed(words[at:])
            if not start.words:
                continue
            first = self._one(start, self.context) or self._command(start, self.context)
            first = (
                RunLater(first, When()) if isinstance(first, RunCommands | WhichDevice) else first
            )
            if (
                not isinstance(first, RunLater)
                or not (order := _as_an_order(first.what))
                or not end
            ):
                continue
            again = replace(sentence, words=end)
            second = self._one(again, SpeakerContext(self.context.room, recent=order))
            when = when_of(end, self.today) or when_of(("at", *end), self.today)
            if when and when.has_a_time and first.when.has_a_time:  # "At seven and at five."
                second = RunLater(order, when)
            elif second is None and isinstance(
                self.read(again, self.context), RunCommands | WhichDevice
            ):
                second = None if first.when == When() else _ONE_AT_A_TIME
            if isinstance(second, FixedReply):
                return second
            if second:
                return _paired(first, order, second)
        return None

    def _command(self, sentence: Sentence, context: SpeakerContext) -> Intent | None:
        words, declined = sentence.words, None
        recast = (
            tuple(word for piece in form.split() for word in _filled(piece, slots))
            for slots, forms in _RECAST.matches(words)
            for form in forms
        )
        warmed = (
            (
                "set",
                *slots.get("device", ("the", "temperature")),
                "to",
                *slots["level"].words,
                "degrees",
            )
            for slots in _A_TEMPERATURE.matches(words)
            if re.fullmatch(r"\d+(\.\d+)?", time_words.in_digits(slots["level"].words))
        )
        for way in (way for ways in ([words], islice(recast, _MOST_TRIES), warmed) for way in ways):
            intent = self.read(replace(sentence, words=way), context)
            if isinstance(intent, RunCommands | RunScene | WhichDevice | Confirm):
                return intent
            declined = declined or (
                intent if isinstance(intent, FixedReply) and way is words else None
            )
        return declined

    def _peeled(self, words: Words) -> Iterator[tuple[Words, When, bool]]:
        """The rest, the time, and whether all of that came first. The most is taken first."""
        size, spans = len(words), list(self._spans(words))
        found = [[span] for span in spans if span.start == 0 or span.stop == size]
        found += [
            [a, b]
            for a in spans
            if a.start == 0
            for b in spans
            if b.stop == size and a.stop < b.start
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
            said = tuple(words[at] for span in taken for at in span)
            when = when_of(said, self.today)
            # What is left of a longer time could pass for something else: "half" is a brightness.
            around = {at for it in spans if _is_within(taken, it) for at in it}
            left = {words[at] for at in around.difference(*taken)}
            if rest and when and left <= _EITHER:
                yield rest, when, taken[-1].start == 0

    def _spans(self, words: Words) -> Iterator[range]:
        for start, word in enumerate(words):
            if word not in _STARTS and not time_words.is_of_time(word):
                continue
            for stop in range(start + 1, min(len(words), start + _LONGEST) + 1):
                if is_timely(words[start:stop]):
                    spend(40)
                    if when_of(words[start:stop], self.today):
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


def _as_an_order(what: Intent) -> RunCommands | None:
    if isinstance(what, WhichDevice):
        return RunCommands(what.options)
    return what if isinstance(what, RunCommands) else None


def _starts_a_clause(words: Words, at: int) -> bool:
    return words[at] in _JOINS or pauses_after(words[at - 1])


def _has_clauses(words: Words, what: Intent) -> bool:
    actions = {it.tool.action.name for it in what.commands} if isinstance(what, RunCommands) else ()
    joined = [at for at in range(1, len(words)) if _starts_a_clause(words, at)]
    return bool(joined) and (len(actions) > 1 or not VERBS.isdisjoint(words[joined[0] :]))


def _paired(first: RunLater, start: RunCommands, second: RunLater) -> RunLater | FixedReply:
    end = second.what if isinstance(second.what, RunCommands) else NO_COMMANDS
    opposites = {(it.device, it.tool.action.ends_with) for it in start.commands}
    undoes = opposites == {(it.device, it.tool.action.name) for it in end.commands}
    when = first.when
    if second.when.days and not (when.days or when.day or when.is_now):
        when, second = (
            replace(when, days=second.when.days),
            replace(second, when=replace(second.when, days=())),
        )
    is_plain = not any(it.lasts or it.until for it in (when, second.when))
    if undoes and is_plain and not second.when.days and second.when.has_a_time:
        return replace(first, when=replace(when, until=second.when))
    if (
        isinstance(first.what, RunCommands)
        and end.commands
        and not (when.is_now or second.when.is_now)
        and is_plain
    ):
        return replace(first, when=when, then=second)
    return _ONE_AT_A_TIME
