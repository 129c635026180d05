"""From a sentence to a question about the past, or about a time to come."""

from collections.abc import Iterator
from dataclasses import replace

from dobby.devices.registry import TYPES
from dobby.readings.history import AskHistory, HistoryKind
from dobby.readings.latest import View
from dobby.understanding.english.words import Words
from dobby.understanding.intents import AskOutlook, AskState, FieldQuestion, Inquiry, QuestionForm
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.templates import Rules, Slots, Template, target_in
from dobby.understanding.resolve.names import Closeness
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.questions import Asking, QuestionResolver
from dobby.understanding.resolve.targets import Targets, closest
from dobby.values.periods import Period

# What a device did, and the claim that held of it afterwards.
_DID = {
    "open": "opened", "closed": "close|shut", "locked": "lock", "unlocked": "unlock",
    "armed": "arm", "disarmed": "disarm", "playing": "play|played", "paused": "pause",
    "running": "run|ran|start|started|used", "rung": "ring|rang", "away": "leave|left",
    "home": "arrive|arrived", "occupied": "triggered|trigger|tripped", "muted": "mute",
    "wet": "leak|leaked",
}  # fmt: skip
_CLAIMS = grammar.CLAIM_WORDS | {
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
            " <rest=energy>|how much (energy|electricity) (did|has) <rest:text> (use|used)",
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
_AGAIN = Template("[and] [(what|how) about] <when:text>")
VOCABULARY = _EVENTS.vocabulary | _FIGURES.vocabulary | _OUTLOOKS.vocabulary


class HistoryResolver:
    def __init__(self, targets: Targets, calendar: Calendar, view: View) -> None:
        self._people = view.house.people
        self._targets = targets
        self._questions = QuestionResolver(targets, view)
        self._calendar = calendar

    def read(self, words: Words) -> Inquiry | None:
        for rest, period in self._readings(words, ahead=True):
            if ahead := self._ahead(rest, period):
                return ahead
        for rest, period in self._readings(words, ahead=False):
            if past := self._past(rest, period):
                return past
        return self._again(words)

    def _readings(self, words: Words, *, ahead: bool) -> Iterator[tuple[Words, Period | None]]:
        yield words, None
        yield from self._calendar.peeled(words, ahead=ahead)

    def _again(self, words: Words) -> AskHistory | AskOutlook | None:
        """For "and yesterday?", "and the TV?" and "who?"."""
        if not isinstance(recent := self._targets.context.recent, AskHistory | AskOutlook):
            return None
        for slots in _AGAIN.matches(words):
            said = slots["when"].words
            if period := self._calendar.period(said, ahead=isinstance(recent, AskOutlook)):
                return replace(recent, period=period)
            if isinstance(recent, AskOutlook):
                continue
            if said in (("who",), ("when",)):
                return replace(recent, asks=HistoryKind(said[0]))
            looks = AskState(
                tuple(FieldQuestion(it.device, it.field, it.claim) for it in recent.subjects)
            )
            if said != words and (found := self._questions.again(looks, said)):
                return replace(recent, subjects=self._questions.subjects(found))
        return None

    def _past(self, said: Words, period: Period | None) -> AskHistory | None:
        # "Did Maya lock it?" is answered by who did.
        is_about_somebody = len(said) > 3 and said[0] == "did" and said[1] in self._people
        words = (
            ("did", "someone", *said[2:])
            if is_about_somebody and not self._targets.named(said[1:2], None)
            else said
        )
        for clause in self._targets.clauses(words):
            ways = [(slots, asks) for slots, (asks,) in _EVENTS.matches(clause.words)]
            whether = HistoryKind.COUNT if period and words == said else HistoryKind.WHO
            ways += [(slots, whether) for slots in _WHETHER.matches(clause.words)]
            ways += [(slots, HistoryKind.HAPPENED) for slots in _HAPPENED.matches(clause.words)]
            for slots, asks in ways:
                for asking in _askings(slots, asks):
                    if found := self._questions.about(asking, clause):
                        return AskHistory(asks, self._questions.subjects(found), period)
        for slots, (asks,) in _FIGURES.matches(words):
            if found := self._gauges(slots):
                return AskHistory(asks, self._questions.subjects(found), period)
        return None

    def _gauges(self, slots: Slots) -> AskState | None:
        if "rest" not in slots:
            place = slots["place"].words if "place" in slots else ()
            return self._questions.read(("temperature", *place), doubtful=False)
        rest = (slots["rest"],) if isinstance(slots["rest"], str) else slots["rest"].words
        ways = (rest, ("what", "is", *rest), ("check", *rest))
        return next(filter(None, (self._questions.read(it, doubtful=False) for it in ways)), None)

    def _ahead(self, words: Words, period: Period | None) -> AskOutlook | None:
        for slots, meanings in _OUTLOOKS.matches(words):
            kinds = {kind for kind, needs_a_time in meanings if period or not needs_a_time}
            fits = [
                fit
                for part in self._targets.named(target_in(slots)[1], None)
                for fit in closest(part.fits)
                if fit.device.type in kinds and fit.closeness is not Closeness.PLACED
            ]
            if fits:
                return AskOutlook(tuple(fit.key for fit in fits), period)
        return None


def _askings(slots: Slots, asks: HistoryKind) -> Iterator[Asking]:
    said = slots.get("claim")
    claim = said if said is None or isinstance(said, str) else _CLAIMS.get(said.words)
    form = (
        QuestionForm.WHICH
        if asks is HistoryKind.HAPPENED and not target_in(slots)[1]
        else QuestionForm.EACH
    )
    fields = (slots["field"],) if "field" in slots else ()
    if "ending" in slots:  # An appliance can say that it has finished. Anything else only changes.
        yield Asking(slots, form, fields, slots["ending"])
    if claim or not said:
        yield Asking(slots, form, fields, claim)
