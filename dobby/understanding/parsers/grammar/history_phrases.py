"""Questions about the past, and about a time to come."""

import re
from collections.abc import Iterator

from dobby.devices.registry import TYPES
from dobby.readings.history_request import HistoryKind
from dobby.understanding.english.clause_patterns import MADE_TO
from dobby.understanding.english.time_words import period_spans
from dobby.understanding.english.words import Sentence, Words
from dobby.understanding.frames import Frame, FrameKind, KnownNames, Lexicon
from dobby.understanding.intents import QuestionForm
from dobby.understanding.parsers.grammar.places import cuts
from dobby.understanding.parsers.grammar.question_phrases import CLAIM_WORDS, questions_in
from dobby.understanding.parsers.templates import Rules, Slots, Template, target_in

# What a device did, and the claim that held of it afterwards.
_DID = {
    "open": "opened", "closed": "close|shut", "locked": "lock", "unlocked": "unlock",
    "armed": "arm", "disarmed": "disarm", "playing": "play|played", "paused": "pause",
    "running": "run|ran|start|started|used", "rung": "ring|rang", "away": "leave|left",
    "home": "arrive|arrived", "occupied": "triggered|trigger|tripped", "muted": "mute",
    "wet": "leak|leaked",
}  # fmt: skip
CLAIMS = CLAIM_WORDS | {
    (word,): claim for claim, words in _DID.items() for word in words.split("|")
}
_GO = "[turn|turned|switch|switched|put|come|came|go|went|gone|get|got|left|leave|stay]"
_PEOPLE = "(i|we|you|someone|somebody|anyone|anybody)"
_LAST = "[last]"
_CHANGED = (
    "(change|changed|set|adjusted|adjust|touched|touch|moved|dimmed <field=brightness>|turned"
    " (up|down)|(finish|finished) <ending=finished>|stop)"
)
_MOTION = "[any] (motion|movement|activity) [detected] [<device>] <claim=occupied>"
_DONE_TO = (
    f"{_LAST} ({_GO} <claim:claim> <device>|{_GO} <device> <claim:claim>|{_CHANGED} <device>"
    f"|turned <device> (up|down)|(set|turned) <device> [up|down] to <_> [%|°|degrees]) {_LAST}"
)
_IT_DID = f"<device> {_LAST} [was|were|been] {_LAST} {_GO} (<claim:claim>|{_CHANGED}) {_LAST}"
_EITHER = f"({_PEOPLE} {_DONE_TO}|{_IT_DID}|[there] [was|been] {_LAST} [the last] {_MOTION})"
_WAS = "(did|was|were|has|have)"
_EVENTS = Rules(
    [
        (
            f"who [was it that] {_DONE_TO}|why (is|are|did) {_IT_DID}|why is <device> [set]"
            " (at|to|on) <_> [%|°|degrees]",
            HistoryKind.WHO,
        ),
        (f"(when|what time) ({_WAS}|was the last time [that]) {_EITHER}", HistoryKind.WHEN),
        (f"how long ago {_WAS} {_EITHER}|[when was] [the] last {_MOTION}", HistoryKind.WHEN),
        (f"how (many times|often) {_WAS} {_EITHER}", HistoryKind.COUNT),
        (f"[for] how (long|many (hours|minutes)) {_WAS} {_EITHER} [for]", HistoryKind.DURATION),
    ]
)
_WHETHER = Template(
    f"{_WAS} {_EITHER} [at all]|{_MOTION}"
    f"|{_WAS} (anyone|anybody) [been] [in] [<device>] <claim=occupied>"
)
_WHAT_WAS = "[what (was|is|were)|what has been|tell me] [the]"
_FIGURES = Rules(
    [
        (f"{_WHAT_WAS} (lowest|minimum|min|low|coldest) [<rest:text>] [been]", HistoryKind.LOWEST),
        (
            f"{_WHAT_WAS} (highest|maximum|max|high|peak|warmest|hottest) [<rest:text>] [been]",
            HistoryKind.HIGHEST,
        ),
        (f"{_WHAT_WAS} (average|mean) <rest:text> [been]|what was <rest:text>", HistoryKind.MEAN),
        (
            "how (cold|low|cool) did (it (get|go) [<place:text>]|<rest:text> (get|go))",
            HistoryKind.LOWEST,
        ),
        (
            "how (hot|warm|high) did (it (get|go) [<place:text>]|<rest:text> (get|go))",
            HistoryKind.HIGHEST,
        ),
        (
            "how much (energy|electricity|power) (did|have|has) (i|we|the house) (use|used)"
            " <rest=energy>|how much (energy|electricity|power) (did|has) <rest:text> (use|used)",
            HistoryKind.USED,
        ),
        ("how (cold|cool|hot|warm) was (it [<place:text>]|<rest:text>)", HistoryKind.MEAN),
    ]
)
_HAPPENED = Template(
    "(what [has|is]|[did|has] anything) (happened|happen|changed|change) [[to|with|in] <device>]"
    "|[show [me]] ([the] history (of|for) <device>|<device> history)|what did (i miss|<device> do)"
)
_OUTLOOKS = Rules(
    (phrase, (kind.name, needs_a_time))
    for kind in TYPES.values()
    if kind.outlook
    for phrases, needs_a_time in ((kind.outlook.asks, False), (kind.outlook.asks_with_a_time, True))
    for phrase in phrases
)
# "Maximum light" asks for a level.
_A_REQUEST = re.compile(
    rf"have {MADE_TO}"
    r"|(min|max)(imum)? (\w+ ){0,3}?(lights?|lighting|brightness|volume)\b(?! level)"
)
_AGAIN = Template("[and] [(what|how) about] <when:text>")
VOCABULARY = _EVENTS.vocabulary | _FIGURES.vocabulary | _OUTLOOKS.vocabulary


def outlooks(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    for words, period in without_a_period(sentence.words, lexicon, ahead=True):
        for slots, meanings in _OUTLOOKS.matches(words):
            types = tuple(name for name, needs_a_time in meanings if period or not needs_a_time)
            yield Frame(FrameKind.OUTLOOK, {**slots, **period}, types)


def histories(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    for said, period in without_a_period(sentence.words, lexicon, ahead=False):
        if not (period or sentence.doubtful) and _A_REQUEST.match(" ".join(said)):
            continue
        # "Did Maya lock it?" is answered by who did.
        is_about_somebody = len(said) > 3 and said[0] == "did" and lexicon.is_a_person(said[1])
        is_by_name = is_about_somebody and not lexicon.names_devices(said[1:2])
        words = ("did", "someone", *said[2:]) if is_by_name else said
        whether = HistoryKind.COUNT if period and words == said else HistoryKind.WHO
        for cut in cuts(words, lexicon):
            ways = [(slots, asks) for slots, (asks,) in _EVENTS.matches(cut.words)]
            ways += [(slots, whether) for slots in _WHETHER.matches(cut.words)]
            ways += [(slots, HistoryKind.HAPPENED) for slots in _HAPPENED.matches(cut.words)]
            for slots, asks in ways:
                yield from _events({**slots, **cut.taken, **period, "asks": asks})
        for slots, (asks,) in _FIGURES.matches(words):
            for gauge in _gauges(slots, lexicon):
                yield Frame(FrameKind.HISTORY, {**gauge.slots, **period, "asks": asks}, gauge.means)


def follow_ups(sentence: Sentence, _lexicon: Lexicon) -> Iterator[Frame]:
    """For "and yesterday?", "and the TV?" and "who?"."""
    for slots in _AGAIN.matches(sentence.words):
        said = slots["when"].words
        yield Frame(FrameKind.HISTORY_AGAIN, {"period": said})
        if said in (("who",), ("when",)):
            yield Frame(FrameKind.HISTORY_AGAIN, {"asks": HistoryKind(said[0])})
        elif said != sentence.words:
            yield Frame(FrameKind.HISTORY_AGAIN, {"device": said})


def without_a_period(
    words: Words, lexicon: Lexicon, *, ahead: bool
) -> Iterator[tuple[Words, Slots]]:
    """The words as they are, and then without each period in them, which becomes a slot."""
    yield words, {}
    for span, rest in period_spans(words):
        if lexicon.is_a_period(span, ahead=ahead):
            yield rest, {"period": span}


def _events(slots: Slots) -> Iterator[Frame]:
    said = slots.get("claim")
    claim = said if said is None or isinstance(said, str) else CLAIMS.get(said.words)
    if slots["asks"] is HistoryKind.HAPPENED and not target_in(slots)[1]:
        slots = {**slots, "form": QuestionForm.WHICH}
    fields = (slots["field"],) if "field" in slots else ()
    if "ending" in slots:  # An appliance can say that it has finished. Anything else only changes.
        yield Frame(FrameKind.HISTORY, {**slots, "claim": slots["ending"]}, fields)
    if claim or not said:
        yield Frame(FrameKind.HISTORY, {**slots, "claim": claim} if claim else slots, fields)


def _gauges(slots: Slots, names: KnownNames) -> Iterator[Frame]:
    """The reading whose lowest, highest or mean is asked for, as questions about it."""
    if "rest" not in slots:
        place = slots["place"].words if "place" in slots else ()
        yield from questions_in(("temperature", *place), names)
        return
    rest = (slots["rest"],) if isinstance(slots["rest"], str) else slots["rest"].words
    for way in (rest, ("what", "is", *rest), ("check", *rest)):
        yield from questions_in(way, names)
