"""From a sentence to its meaning: each parser in turn gives frames, until one resolves.

`resolve.precedence` has the order within each group of frames that is read here.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from dobby.readings.latest import View
from dobby.understanding import own_language, stock_reader
from dobby.understanding.device_search import names_in
from dobby.understanding.english.given_names import unnamed
from dobby.understanding.english.time_phrases import undashed
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Sentence, Words, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation, Parser
from dobby.understanding.intents import (
    AskState,
    Confirm,
    FixedReply,
    Intent,
    NotUnderstood,
    RunLater,
    SpeakerContext,
    StandingItem,
    StartWatch,
)
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.grammar.timed_phrases import is_timely
from dobby.understanding.resolve.asides import without_asides
from dobby.understanding.resolve.interruptions import interrupting
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.quotations import itemised
from dobby.understanding.resolve.remarks import despite_a_remark, remedy
from dobby.understanding.resolve.request import Group, Request, Surroundings
from dobby.understanding.resolve.resolver import Resolver
from dobby.understanding.resolve.rewordings import in_plainer_words, survives_rewording
from dobby.understanding.resolve.scenes import devices_run_by_name, scenes_by_name
from dobby.understanding.resolve.timed_remarks import doubting_a_remarks_time
from dobby.understanding.work_limit import TooTangled, bounded
from dobby.values.clock import Clock
from dobby.wording import say, sentences

LONGEST = 300
_NOWHERE = SpeakerContext()
_MOST_ASIDES, _MOST_TIMED_WORDS = 3, 22
_ANSWERS = (FrameKind.ANSWER, FrameKind.KITCHEN_TIMER_ANSWER, FrameKind.WORDS_TO_TELL)


class Interpreter:
    """Reads one person's sentences, against the house as they may see it."""

    def __init__(
        self,
        view: View,
        clock: Clock,
        listed: Callable[[], Sequence[StandingItem]] = tuple,
        parsers: Sequence[Parser] = (grammar.parse,),
    ) -> None:
        self.view = view
        self._clock = clock
        self._listed = listed
        self._parsers = parsers
        self._scenes = scenes_by_name(view, self.names)
        self._run_by_name = devices_run_by_name(view, self.names)

    @property
    def names(self) -> Names:
        return names_in(self.view)

    def surroundings(self) -> Surroundings:
        calendar = Calendar(self._clock.now(), self.view.locale)
        return Surroundings(
            self.view, self.names, calendar, self._listed, self._scenes, self._run_by_name
        )

    def understand(self, text: str, context: SpeakerContext = _NOWHERE) -> Intent:
        return self.interpret(text, context).intent

    def interpret(self, text: str, context: SpeakerContext = _NOWHERE) -> Interpretation:
        """Its reading in the speaker's own language, or else in English."""
        sentence, house = Sentence.of(text), self.surroundings()
        if plain := stock_reader.read_beyond_doubt(text, house, context):
            return plain
        in_english = partial(self._in_english, house=house, context=context)
        if glossed := own_language.glossed(text, house, context, in_english):
            found, sentence = glossed
            if found.frame.kind is FrameKind.MANAGE and isinstance(found.intent, FixedReply):
                # With no such timer, "how long has the washer left?" is about the washer.
                plain = stock_reader.read(text, house, context)
                found = plain if plain and isinstance(plain.intent, AskState) else found
        elif own := self._in_own_language(text, house, context):
            english = in_english(sentence) if context.asked else None
            found = english if english and english.frame.kind in _ANSWERS else own
        else:
            found = in_english(sentence)
            if not _is_understood(found) or found.frame.unread:
                found = stock_reader.read_reworded(text, house, context) or found
        return interrupting(found, sentence, context) if context.is_model_working else found

    def _in_own_language(
        self, text: str, house: Surroundings, context: SpeakerContext
    ) -> Interpretation | None:
        found = own_language.read(text, house, context) or stock_reader.read(text, house, context)
        if found and found.frame.unread and "query" in found.frame.slots:  # A doubtful title.
            return stock_reader.read_reworded(text, house, context) or found
        return found

    def _in_english(
        self, sentence: Sentence, house: Surroundings, context: SpeakerContext
    ) -> Interpretation:
        """The first parser's reading that is understood, or else the first parser's miss."""
        readings = (_read(Resolver(parser, house, sentence, context)) for parser in self._parsers)
        found = next(readings)
        return found if _is_understood(found) else next(filter(_is_understood, readings), found)


def _read(request: Request) -> Interpretation:
    found = request.read(Group.FREE_TEXT) or _about_the_house(request)
    if found is None or isinstance(found.intent, NotUnderstood | AskState):
        found = request.read(Group.LAST_RESORT) or found
    return found or _unread(NotUnderstood(), request)


def _about_the_house(request: Request) -> Interpretation | None:
    text, words = request.sentence.original, request.sentence.words
    if len(text) > LONGEST:
        return _unread(NotUnderstood(too_long=True), request)
    if not words:  # A scene or a script may have a pleasantry for its name.
        named = (
            request.part(request.sentence.with_words(words_of(text))) if words_of(text) else None
        )
        return (named and named.read(FrameKind.RUN_SCENE)) or request.read(FrameKind.COURTESY)
    try:
        with bounded(len(request.house.view.house.devices), twice_if=lambda: _is_dear(words)):
            found = _with_a_given_name(request) or _despite_asides(request)
    except TooTangled:
        return _unread(NotUnderstood(hint=say("Try it in shorter parts.")), request)
    except NoSuchDate as impossible:
        return _unread(FixedReply(sentences(impossible.message, say("I did nothing."))), request)
    return found and replace(found, intent=itemised(found.intent, text))


def _is_dear(words: Words) -> bool:
    """A command is read again for each place where its time could end."""
    return len(words) <= _MOST_TIMED_WORDS and is_timely(words)


def _with_a_given_name(request: Request) -> Interpretation | None:
    """Only a schedule or a watch has a name, or a range written with a dash."""
    rest, name = unnamed(undashed(request.sentence.original))
    if rest == request.sentence.original or not (sentence := Sentence.of(rest)).words:
        return None
    found = _despite_asides(request.part(sentence))
    if found and isinstance(found.intent, RunLater | StartWatch):
        return replace(found, intent=replace(found.intent, name=name))
    return None


def _despite_asides(whole: Request) -> Interpretation | None:
    found, shortest = _as_worded(whole)
    if _may_be_plainer(found) and (plainer := in_plainer_words(whole)):
        again, _ = _as_worded(plainer)
        if again and survives_rewording(again) and not (found and _may_be_plainer(again)):
            found = again
    return found or remedy(whole) or shortest.read(Group.MISS)


def _may_be_plainer(found: Interpretation | None) -> bool:
    """A miss, a guess or a refused verb. No lamp opens, but to "open the light" turns it on."""
    if not found or (isinstance(found.intent, Confirm) and found.intent.is_a_guess):
        return True
    return found.frame.kind is FrameKind.COMMAND and isinstance(found.intent, FixedReply)


def _as_worded(whole: Request) -> tuple[Interpretation | None, Request]:
    """What it means, if need be without its asides or a remark, and the shortest that was tried."""
    for request in chain([whole], islice(without_asides(whole), _MOST_ASIDES)):
        if (found := request.read(Group.HOUSE)) and _is_understood(found):
            words = whole.sentence.words, request.sentence.words
            return doubting_a_remarks_time(found, *words), request
    found = despite_a_remark(whole) or (None if request is whole else despite_a_remark(request))
    return found, request


def _unread(intent: Intent, request: Request) -> Interpretation:
    return Interpretation(intent, Frame(FrameKind.UNREAD, unread=request.sentence.words))


def _is_understood(found: Interpretation) -> bool:
    return not isinstance(found.intent, NotUnderstood)
