"""The guess for a sentence that is more than a command for now."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from dobby.understanding.english.given_names import unnamed
from dobby.understanding.english.look_alikes import straightened
from dobby.understanding.english.time_phrases import undashed
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Sentence, words_of
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import RunLater, SpeakerContext, StartWatch
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.encoder.sentence_encoder import SentenceEncoder
from dobby.understanding.parsers.encoder.spelling import mended
from dobby.understanding.parsers.grammar.timed_phrases import is_timely
from dobby.understanding.resolve.request import Surroundings
from dobby.understanding.resolve.resolver import Resolver
from dobby.understanding.rewording import idioms
from dobby.understanding.rewording.announcements import announcements
from dobby.understanding.rewording.attempt import Attempt
from dobby.understanding.rewording.facts import facts
from dobby.understanding.rewording.kitchen_timers import kitchen_timers
from dobby.understanding.rewording.managing import changes
from dobby.understanding.rewording.questions import questions_asked
from dobby.understanding.rewording.schedules import schedules
from dobby.understanding.rewording.shopping import shopping
from dobby.understanding.rewording.watches import watches

_MOST_WORDS, _MOST_NUMBERS = 36, 8
# Each kind of guess, in the order in which they are tried. The first to give a candidate wins.
_KINDS: tuple[Callable[[Attempt], list[Candidate]], ...] = (
    kitchen_timers,
    watches,
    changes,
    schedules,
    questions_asked,
)


def guess_beyond_commands(
    text: str,
    house: Surroundings,
    context: SpeakerContext,
    encoder: SentenceEncoder,
    guess_command: Callable[[str], Sequence[Candidate]],
) -> list[Candidate]:
    """A watch, a change to what is in force, a schedule, a question or a fact, or nothing.

    `guess_command` guesses at the command that is left of a sentence without its time. The caller
    bounds the work.
    """

    def attempt(sentence: Sentence) -> Attempt:
        request = Resolver(grammar.parse, house, sentence, replace(context, asked=None))
        return Attempt(request, encoder, guess_command)

    if not 0 < len((typed := Sentence.of(text)).words) <= _MOST_WORDS:
        return []
    if sum(word[-1].isdigit() for word in typed.words) > _MOST_NUMBERS:
        return []
    rest, name = unnamed(undashed(straightened(text)))
    if not (sentence := _tidied(rest, house, encoder)).words:
        return []
    tidied, as_typed = attempt(sentence), attempt(typed)
    # A message or an item is kept as it was typed, and may hold a time or a device.
    if found := announcements(as_typed) or shopping(as_typed):
        return found
    for kind in _KINDS:
        with suppress(NoSuchDate):
            if found := kind(tidied):
                return [_named(it, name) for it in found]
    return facts(as_typed)


def _tidied(text: str, house: Surroundings, encoder: SentenceEncoder) -> Sentence:
    """The sentence without its idioms and its slips."""
    in_force = {word for item in house.listed() for word in words_of(item.name)}

    def is_a_word(word: str) -> bool:
        return word in in_force or is_timely((word,)) or encoder.is_a_word(word)

    sentence = Sentence.of(idioms.in_plain_words(text))
    known = house.names.vocabulary, idioms.VOCABULARY, grammar.VOCABULARY
    return sentence.with_words(mended(sentence.words, is_a_word, *known))


def _named(candidate: Candidate, name: str | None) -> Candidate:
    if not isinstance(intent := candidate.meaning.intent, RunLater | StartWatch):
        return candidate
    return replace(candidate, meaning=replace(candidate.meaning, intent=replace(intent, name=name)))
