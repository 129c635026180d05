"""Guessing what a sentence means: the encoder ranks its meanings, and the resolver binds them."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from dobby.host.encoder_files import EncoderUnavailable
from dobby.house.model import House
from dobby.understanding.english.shortages import shortage_in
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Sentence, with_pauses, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation, Lexicon, PartKind, Source
from dobby.understanding.guesses import CONFIDENT, Candidate
from dobby.understanding.intents import FixedReply, NotUnderstood, SpeakerContext
from dobby.understanding.interpreter import LONGEST
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.encoder.catalogue import OUTER_FRAMES, meanings
from dobby.understanding.parsers.encoder.classifier import Classifier
from dobby.understanding.parsers.encoder.command_values import OTHER_NAMES
from dobby.understanding.parsers.encoder.implied_requests import implied_request
from dobby.understanding.parsers.encoder.lead_ins import unaddressed
from dobby.understanding.parsers.encoder.mentions import mentions_in
from dobby.understanding.parsers.encoder.parser import EncoderParser
from dobby.understanding.parsers.encoder.request_clauses import request_clauses
from dobby.understanding.parsers.encoder.sentence_encoder import SentenceEncoder
from dobby.understanding.parsers.encoder.spelling import has_a_non_word, is_foreign, mended
from dobby.understanding.parsers.stock.caveats import has_a_negation
from dobby.understanding.resolve.guess_lexicon import HouseGuessLexicon
from dobby.understanding.resolve.likeliest import changes_nothing, likeliest
from dobby.understanding.resolve.misplaced import Placeless, as_the_only_one, without_its_place
from dobby.understanding.resolve.request import Surroundings
from dobby.understanding.resolve.resolver import Resolver
from dobby.understanding.resolve.targets import Targets
from dobby.understanding.rewording.guesser import guess_beyond_commands
from dobby.understanding.work_limit import TooTangled, bounded_for_a_guess

log = logging.getLogger(__name__)

_MOST_CANDIDATES, _MOST_TRIED, _MOST_CLAUSES_TRIED = 2, 6, 2
_MOST_WORDS = 36  # In more, one vector says little about any one request.
_MOST_USES_OF_A_WORD = 2  # On average.
_IF_IT_CHANGES_NOTHING = 0.15  # Taken from its confidence.


class EncoderGuesser:
    """The `Guesser`. Where the encoder is off, missing or damaged, it guesses nothing."""

    def __init__(self, encoder_of: Callable[[House], SentenceEncoder | None]) -> None:
        self._encoder_of = encoder_of

    def __call__(self, text: str, house: Surroundings, context: SpeakerContext) -> list[Candidate]:
        encoder = self._encoder_of(house.view.house)
        if encoder is None or len(text) > LONGEST:
            return []
        if _goes_round_in_circles(text := _unaddressed(text)):
            return []
        try:
            classifier = _classifier(encoder)
        except EncoderUnavailable as error:
            log.debug("No guess was made: %s", error)
            return []
        if context.language.partition("-")[0] != "en" and not _is_english(
            text, context.language, house, encoder
        ):
            return []
        commands = partial(self._commands, classifier, house, context)
        with suppress(TooTangled), bounded_for_a_guess(len(house.view.house.devices)):
            beyond = partial(guess_beyond_commands, text, house, context, encoder, commands)
            if _implies_a_command(text, house, context):
                return commands(text) or beyond()
            return beyond() or commands(text)
        return []

    def _commands(
        self, classifier: Classifier, house: Surroundings, context: SpeakerContext, text: str
    ) -> list[Candidate]:
        found: list[Candidate] = []
        with suppress(TooTangled, NoSuchDate):
            whole = _Guessing(classifier, house, context, text)
            for guessing in whole.with_its_clauses():
                for candidate in guessing.candidates():
                    if all(it.meaning.intent != candidate.meaning.intent for it in found):
                        found.append(candidate)
                if found:
                    break
            if not found and (placeless := whole.without_its_place()):
                anywhere = _Guessing(classifier, house, replace(context, room=None), placeless.text)
                return as_the_only_one(anywhere.candidates(), placeless, house, context.room)
        return sorted(found, key=lambda it: -it.confidence)[:_MOST_CANDIDATES]


def _implies_a_command(text: str, house: Surroundings, context: SpeakerContext) -> bool:
    """Then its "why" asks no question, and its "if" for no watch."""
    lexicon = HouseGuessLexicon(house, Targets(house.names, context))
    sentence = Sentence.of(text)
    return not shortage_in(words_of(text)) and bool(
        implied_request(sentence, lexicon)
        or any(it.follows_a_question for it in request_clauses(sentence, lexicon))
    )


def _unaddressed(text: str) -> str:
    said = with_pauses(words_of(text))
    rest = unaddressed(said)
    return text if rest == said else rest + "?" * text.rstrip().endswith("?")


def _is_english(text: str, spoken: str, house: Surroundings, encoder: SentenceEncoder) -> bool:
    """From a speaker of another language, an unknown word is no slip: it may be the verb."""
    known = house.names.vocabulary, grammar.VOCABULARY
    return not has_a_negation(text, spoken) and not has_a_non_word(
        words_of(text), encoder.is_a_word, *known
    )


def _goes_round_in_circles(text: str) -> bool:
    """Repeated words multiply a text's readings, and nobody means anything by them."""
    words = words_of(text)
    return len(words) > _MOST_USES_OF_A_WORD * len(set(words))


@lru_cache(maxsize=1)
def _classifier(encoder: SentenceEncoder) -> Classifier:
    encoder.load()
    return Classifier(encoder, meanings())


class _Guessing:
    """The guesses at one message."""

    def __init__(
        self, classifier: Classifier, house: Surroundings, context: SpeakerContext, text: str
    ) -> None:
        self._house = house
        self._of = partial(_Guessing, classifier, house, context)
        self._context = replace(context, asked=None, offered=None)
        self._lexicon = HouseGuessLexicon(house, Targets(house.names, self._context))
        self._encoder = EncoderParser(classifier, self._lexicon)
        typed = Sentence.of(text)
        known = house.names.vocabulary, grammar.VOCABULARY, classifier.vocabulary, OTHER_NAMES
        words = mended(typed.words, classifier.encoder.is_a_word, *known)
        plain = typed.with_words(words).plain()
        implied = implied_request(plain, self._lexicon) or implied_request(typed, self._lexicon)
        self._sentence = implied or plain
        is_in_another_tongue = is_foreign(typed.words, classifier.encoder.is_a_word, *known)
        shortage = shortage_in(self._sentence.words) or (not implied and shortage_in(typed.words))
        # Such a thing is for `rewording/shopping.py`: with no coffee left, nobody wants it made.
        has_run_out = bool(shortage and shortage.has_run_out)
        is_too_long = len(self._sentence.words) > _MOST_WORDS
        self._is_worth_a_guess = not (is_in_another_tongue or has_run_out or is_too_long)

    def with_its_clauses(self) -> Iterator["_Guessing"]:
        """The whole, and each clause that may be its request, in the order to try them."""
        if not self._is_worth_a_guess:
            return
        clauses = request_clauses(self._sentence, self._lexicon)[:_MOST_CLAUSES_TRIED]
        yield from (self._of(it.sentence.text) for it in clauses if it.is_the_point)
        yield self
        yield from (self._of(it.sentence.text) for it in clauses if not it.is_the_point)

    def candidates(self) -> Iterator[Candidate]:
        if not self._is_worth_a_guess:
            return
        said = mentions_in(self._sentence, self._lexicon)
        outer = (frame for frames in OUTER_FRAMES for frame in frames(said))
        if found := self._first_bound(outer, CONFIDENT):
            yield from found
            return
        for ranked in self._encoder.ranked(self._sentence)[:_MOST_TRIED]:
            yield from self._first_bound(ranked.frames, min(1, ranked.likeness))

    def without_its_place(self) -> Placeless | None:
        if not self._is_worth_a_guess:
            return None
        return without_its_place(mentions_in(self._sentence, self._lexicon))

    def _first_bound(self, frames: Iterable[Frame], confidence: float) -> list[Candidate]:
        view = self._house.view
        for found in filter(None, map(self._bound, frames)):
            if intents := likeliest(found.intent, view):
                return [
                    Candidate(
                        replace(found, intent=it),
                        confidence - _IF_IT_CHANGES_NOTHING * changes_nothing(it, view),
                    )
                    for it in intents
                ]
        return []

    def _bound(self, frame: Frame) -> Interpretation | None:
        """What the frame comes to. Its parts are read by the grammar, or else by the encoder."""

        def parse(
            kind: FrameKind | PartKind, sentence: Sentence, lexicon: Lexicon
        ) -> Iterator[Frame]:
            if sentence.words != self._sentence.words:
                yield from grammar.parse(kind, sentence, lexicon)
                yield from self._encoder(kind, sentence, lexicon)
            elif kind is frame.kind:
                yield frame
            elif isinstance(kind, PartKind):
                yield from grammar.parse(kind, sentence, lexicon)

        assert isinstance(frame.kind, FrameKind)
        found = Resolver(parse, self._house, self._sentence, self._context).read(frame.kind)
        if found is None or isinstance(found.intent, NotUnderstood | FixedReply):
            return None
        return replace(found, frame=found.frame._replace(source=Source.ENCODER))
