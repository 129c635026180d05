"""From a sentence to its meaning. It acts only when it has accounted for every word."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from dobby.readings.latest import View
from dobby.understanding.device_search import names_in
from dobby.understanding.english.given_names import unnamed
from dobby.understanding.english.time_phrases import undashed
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Sentence, words_of
from dobby.understanding.frames import Frame, Parser
from dobby.understanding.intents import (
    AnswerProposal,
    AskState,
    Confirm,
    FixedReply,
    Intent,
    NotUnderstood,
    RunCommands,
    RunLater,
    RunScene,
    SaveScene,
    SearchThread,
    SimpleIntent,
    SpeakerContext,
    StandingItem,
    StartWatch,
    WhichDevice,
)
from dobby.understanding.parsers import free_text, grammar
from dobby.understanding.parsers.templates import Template
from dobby.understanding.resolve import asides, loose_questions
from dobby.understanding.resolve.answers import answer_to
from dobby.understanding.resolve.clauses import is_a_run, placed, several
from dobby.understanding.resolve.device_commands import CommandResolver
from dobby.understanding.resolve.direction import checked
from dobby.understanding.resolve.follow_ups import asked_again, ordered_again
from dobby.understanding.resolve.free_text import resolve
from dobby.understanding.resolve.history_questions import HistoryResolver
from dobby.understanding.resolve.near_misses import NearMisses
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.precedence import Precedence
from dobby.understanding.resolve.questions import QuestionResolver
from dobby.understanding.resolve.quotations import QUOTES, itemised
from dobby.understanding.resolve.targets import Targets
from dobby.understanding.resolve.timed_commands import is_timely
from dobby.understanding.work_limit import TooTangled, bounded
from dobby.values.clock import Clock
from dobby.wording import say, sentences

LONGEST = 300
_OK = Template("(ok|okay|alright) [please|dobby]")
_NOWHERE = SpeakerContext()
_MOST_ASIDES, _MOST_TIMED_WORDS = 3, 22


@dataclass(frozen=True)
class Interpretation:
    """What a sentence means, and how that was arrived at."""

    intent: Intent
    frame: Frame | None = None
    interrupts: bool = False  # It also stops whatever the model is working on for its speaker.


class Interpreter:
    def __init__(
        self, view: View, clock: Clock, listed: Callable[[], Sequence[StandingItem]] = tuple
    ) -> None:
        self.view = view
        self._listed = listed
        self._clock = clock
        self.names = names_in(view)
        self._scenes = {
            "".join(self.names.spell(Sentence.of(name).words or words_of(name))): key
            for key, scene in view.house.scenes.items()
            for name in (scene.name, *scene.aliases)
        }

    def understand(self, text: str, context: SpeakerContext = _NOWHERE) -> Intent:
        return self.interpret(text, context).intent

    def interpret(self, text: str, context: SpeakerContext = _NOWHERE) -> Interpretation:
        sentence = Sentence.of(text)
        found = self._first_fit(free_text.frames, sentence, text, context)
        found = found or Interpretation(self._by_the_grammar(sentence, text, context))
        is_loose = isinstance(found.intent, NotUnderstood | AskState)
        if is_loose:
            found = self._first_fit(free_text.fallback_frames, sentence, text, context) or found
        return _interrupting(found, sentence, context) if context.is_model_working else found

    def _first_fit(
        self, parser: Parser, sentence: Sentence, text: str, context: SpeakerContext
    ) -> Interpretation | None:
        for frame in parser(sentence, text):
            if intent := resolve(frame, self.names, context):
                return Interpretation(intent, frame)
        return None

    def _by_the_grammar(self, sentence: Sentence, text: str, context: SpeakerContext) -> Intent:
        if len(text) > LONGEST:
            return NotUnderstood(too_long=True)
        if not sentence.words:
            return _courtesy(text, context)
        # A command is read again for each place where its time could end.
        is_dear = len(sentence.words) <= _MOST_TIMED_WORDS and is_timely(sentence.words)
        try:
            with bounded(len(self.view.house.devices), 2 if is_dear else 1):
                intent = self._named(text, context) or self._read(sentence, context)
        except TooTangled:
            return NotUnderstood(hint=say("Try it in shorter parts."))
        except NoSuchDate as impossible:
            return FixedReply(sentences(impossible.message, say("I did nothing.")))
        if isinstance(intent, RunLater) and isinstance(intent.what, RunCommands):
            return replace(intent, what=itemised(intent.what, text))
        return itemised(intent, text) if isinstance(intent, RunCommands) else intent

    def _named(self, text: str, context: SpeakerContext) -> Intent | None:
        """Only a schedule or a watch has a name, or a range written with a dash."""
        rest, name = unnamed(undashed(text))
        if rest == text or not (sentence := Sentence.of(rest)).words:
            return None
        intent = self._read(sentence, context)
        return replace(intent, name=name) if isinstance(intent, RunLater | StartWatch) else None

    def _read(self, sentence: Sentence, context: SpeakerContext) -> Intent:
        intent = self._meaning(sentence, context)
        shorter = islice(asides.without(sentence, context, self.names), _MOST_ASIDES)
        while not _is_read(intent) and (less := next(shorter, None)):
            sentence, context = less
            intent = self._meaning(sentence, context)
        if intent and _is_read(intent):
            return intent
        targets = Targets(self.names, context)
        slips = NearMisses(self.view, self.names, context, lambda it: self._meaning(it, context))
        if found := loose_questions.glance(sentence.words, targets) or slips.near_miss(sentence):
            return found
        near = loose_questions.nearest(sentence, targets, self._calendar())
        return replace(slips.explained(sentence, intent), near=near)

    def _calendar(self) -> Calendar:
        return Calendar(self._clock.now(), self.view.locale)

    def _meaning(self, sentence: Sentence, context: SpeakerContext) -> Intent | None:
        standing = Precedence(self.view, self.names, self._calendar(), self._listed, self._for_now)
        return standing.meaning(sentence, context)

    def _for_now(self, sentence: Sentence, context: SpeakerContext) -> Intent | None:
        words, context = sentence.words, placed(sentence.words, context, self.names)
        targets = Targets(self.names, context)
        if plain := next((meant[0] for _, meant in grammar.PLAIN.matches(words)), None):
            return (
                Confirm(say("Shall I undo that?"), plain)
                if sentence.doubtful and plain is SimpleIntent.UNDO
                else plain
            )
        questions = QuestionResolver(targets, self.view)
        recollections = HistoryResolver(targets, self._calendar(), self.view)
        for slots in grammar.SEARCH.matches(words)[:1]:
            return SearchThread(sentence.quote(slots["words"].words).strip("'‘’ ")[:100])
        if sentence.doubtful:
            return (
                questions.read(words, doubtful=True)
                or asked_again(words, context, questions)
                or recollections.read(words)
            )
        if is_a_run(words) and isinstance(
            run := several(sentence, context, self.view, self.names),
            RunCommands | WhichDevice | Confirm,
        ):
            return run
        orders = CommandResolver(self.view, targets, sentence)
        own = words[1:] if words[0] in ("and", "also", "then") else words
        intent = (
            (context.asked and answer_to(context.asked, words, targets))
            or self._scene(sentence, context)
            or questions.read(own, doubtful=False)
            or asked_again(words, context, questions)
            or orders.read(own)
            or ordered_again(sentence, context, orders)
            or recollections.read(words)
        )
        if isinstance(intent, RunCommands):
            return checked(intent, own, self.view, self.names)
        if intent is None or isinstance(intent, FixedReply):
            return several(sentence, context, self.view, self.names) or intent
        return intent

    def _scene(self, sentence: Sentence, context: SpeakerContext) -> Intent | None:
        for slots in grammar.RUN_SCENE.matches(sentence.words) if self._scenes else ():
            words = slots["scene"].words
            key = self._scenes.get("".join(self.names.spell(words)))
            if key and ("scene" in sentence.words or not self.names.is_a_name(words)):
                return RunScene(key)
        for slots in grammar.SAVE_SCENE.matches(sentence.words)[:1]:
            words = slots["room"].words
            where = self.names.place(("here",) if words == ("this",) else words, context.room)
            if where and len(where.rooms) == 1:
                name = sentence.quote(slots["title"].words).strip(QUOTES)
                return SaveScene(min(where.rooms), name)
            if where or words[0] in ("this", "here"):
                return FixedReply(
                    say("A scene is saved from one room. Say “save the kitchen as …”.")
                )
        return None


def _interrupting(
    found: Interpretation, sentence: Sentence, context: SpeakerContext
) -> Interpretation:
    """While the model works, "stop" and "never mind" are about that, and perhaps about more."""
    is_never_mind = found.intent is SimpleIntent.NEVER_MIND
    is_a_stop = found.intent is SimpleIntent.STOP_AI or free_text.BARE_STOP.fits(sentence.words)
    if not (is_a_stop or is_never_mind):
        return found
    is_about_more = isinstance(found.intent, RunCommands) or (
        is_never_mind and (context.recent or context.asked)
    )
    intent = found.intent if is_about_more else SimpleIntent.STOP_AI
    return replace(found, intent=intent, interrupts=True)


def _courtesy(text: str, context: SpeakerContext) -> Intent:
    words = words_of(text)
    if not {"thanks", "thank", "cheers"}.isdisjoint(words):
        return FixedReply(say("You're welcome."))
    if _OK.fits(words) and "?" not in text:
        if isinstance(context.asked, Confirm):
            return context.asked.intent
        if context.offered and not (context.asked or context.recent):
            return AnswerProposal(context.offered)
    if not {"hi", "hello", "hey", "dobby"}.isdisjoint(words):
        return FixedReply(say("Hello. Ask “what can you do?” for some ideas."))
    return NotUnderstood()


def _is_read(intent: Intent | None) -> bool:
    return intent is not None and not isinstance(intent, NotUnderstood)
