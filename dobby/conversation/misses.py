"""The reply to a sentence that nothing could read or guess: what Dobby cannot do, and what it can.

It only tells. An example in it is for the speaker to say, so no "yes" can set one off.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from dobby.conversation import miss_words
from dobby.conversation.miss_topics import TOPICS, Alternative, Topic
from dobby.conversation.policy import Understood
from dobby.devices.registry import TYPES
from dobby.house import rights
from dobby.readings.latest import View
from dobby.services import help as examples
from dobby.thread.batch_wording import some
from dobby.understanding.device_search import names_in
from dobby.understanding.english.caveats import has_a_caveat
from dobby.understanding.english.shortages import shortage_in
from dobby.understanding.english.words import (
    ARTICLES,
    Sentence,
    Words,
    pauses_after,
    stem,
    words_of,
)
from dobby.understanding.intents import Guess, Intent, NotUnderstood
from dobby.understanding.interpreter import LONGEST
from dobby.understanding.parsers.grammar.clause_phrases import JOINS
from dobby.wording import NOTHING, Message, all_of, say, sentences

_NOT_ALL = say("I didn't understand all of that, so I did nothing.")
_ASK_FOR_HELP = say("For more, ask “what can you do?”.")
_TEACH_ME = say("To teach me a phrase of your own, start with “when I say …”.")
_NOUNS = frozenset(kind.nouns[0] for kind in TYPES.values() if kind.actions)
# Each of these is followed by a device, where "add" and "play" are not.
_BEFORE_A_DEVICE = re.compile(
    r"(turn|switch|shut|set|close|open|lock|dim|start|stop|pause|mute|check|is|are)"
    r"( (on|off|up|down))?"
)
_ONLY_FOR_A_DEVICE = re.compile(r"(turn|switch|dim|brighten|close|shut|lock) ")
_SUPPOSING = re.compile(r"\b(?:if|when|whenever|whether|in case)\b")
_AFTER_A_NAME = frozenset(
    words_of("on off up down to in at for by and so open closed shut locked running done still")
)
_LONGEST_NAME, _LONGEST_PHRASE = 3, 3  # In words.
_MOST_TYPES, _MOST_NAMED, _MOST_UNKNOWN_WORDS, _LONGEST_QUOTE = 3, 6, 3, 80


def is_an_emergency(text: str) -> bool:
    """Whether it tells of one. "Warn me if there is a fire" does not."""
    told = _SUPPOSING.split(" ".join(Sentence.of(text[:LONGEST]).words))[0].strip()
    is_in_english = any(it.is_urgent and it.found_in(told) for it in TOPICS)
    return is_in_english or miss_words.tells_of_an_emergency(text[:LONGEST])


def topic_of(text: str, miss: NotUnderstood, view: View) -> Topic | None:
    """What the sentence asks for, if that is something that Dobby does not do."""
    if miss.too_long:
        return None
    whole = " ".join(Sentence.of(text).words)
    if is_an_emergency(text):
        return next(it for it in TOPICS if it.is_urgent)
    if miss.instead or (miss.near and not miss.is_a_clause):  # The house can answer a part.
        return None
    said = " ".join(Sentence.of(miss.strange[0]).words) if miss.is_a_clause else whole
    if miss.about and _ONLY_FOR_A_DEVICE.match(said):
        return None
    names = names_in(view)
    device_words = {word for key in miss.about for word in names.words_for(key)[0]}
    for topic in _possible_topics(miss, view):
        if not (found := topic.found_in(said)):
            continue
        # In "dim the lamp for my podcast" the device comes first, and "News lamp" is a name.
        follows_a_device = not device_words.isdisjoint(map(stem, said[: found.start()].split()))
        if not (follows_a_device or device_words.issuperset(map(stem, found[0].split()))):
            return topic
    return None


def _possible_topics(miss: NotUnderstood, view: View) -> Iterator[Topic]:
    types = {device.type for device in view.house.devices.values()}
    is_about_the_house = bool(miss.about or miss.near or miss.hint)
    return (
        topic
        for topic in TOPICS
        if types.isdisjoint(topic.unless_there_is)
        and not (topic.is_urgent and miss.hint)  # It was only supposed, as a watch would.
        and not (topic.is_vague and is_about_the_house)
        and not (topic.is_for_the_ai and view.house.model)
    )


def reply_about(topic: Topic, miss: NotUnderstood, view: View, room: str | None) -> Message:
    offers = (_offer(it, view, room) for it in topic.alternatives)
    nearest = topic.advice or next(filter(None, offers), None) or _what_dobby_is_for(view)
    return sentences(_the_clause(miss), topic.cannot, nearest)


def reply_aloud(topic: Topic | None, miss: NotUnderstood) -> Message:
    """Examples make a reply too long to listen to."""
    if topic:
        return sentences(topic.cannot, topic.advice)
    return miss.instead or sentences(say("I didn't understand that."), miss.hint)


def reply(text: str, miss: NotUnderstood, view: View, room: str | None) -> Message:
    """For a sentence of no known topic."""
    if miss.instead:
        return miss.instead
    if miss.too_long:
        return say(
            "That is more than I can follow ({most} characters), so I did nothing.", most=LONGEST
        )
    if miss.is_a_clause:
        return sentences(_the_clause(miss), miss.hint or say("Ask again without that part."))
    sentence = Sentence.of(text)
    if name := _unknown_name(sentence.words, miss, view):
        missed = say(
            "I know of no device called “{name}”, so I did nothing.",
            name=sentence.quote(name)[:_LONGEST_QUOTE],
        )
        nearest = miss.hint or _those_known(miss.about, view) or _what_dobby_is_for(view)
        return sentences(missed, nearest)
    if miss.hint:
        return sentences(_NOT_ALL, miss.hint)
    about = _devices_meant(sentence.words, miss, view)
    if suggestion := examples.suggest_about(view, about, room, sentence.words):
        # With a caveat, the trouble is in that, and not in what was asked of the device.
        is_plain = not has_a_caveat(sentence.words)
        abilities = examples.abilities(view, about, room) if is_plain else NOTHING
        return sentences(_NOT_ALL, abilities, suggestion)
    could_be_a_phrase = 0 < len(sentence.words) <= _LONGEST_PHRASE and not sentence.doubtful
    return sentences(
        say("I didn't understand that, so I did nothing."),
        _what_dobby_is_for(view),
        _TEACH_ME if could_be_a_phrase else NOTHING,
    )


def admitting_doubt(guessed: Understood, read: Intent) -> Understood:
    """A guess at several requests names the one that was missed, since it may leave that out."""
    (guess,) = guessed.intents
    if not (isinstance(guess, Guess) and isinstance(read, NotUnderstood) and read.is_a_clause):
        return guessed
    if set(JOINS).isdisjoint(words_of(guess.sentence)):  # It is more likely the speaker's reason.
        return guessed
    doubt = say("I'm not sure about “{words}”.", words=read.strange[0][:_LONGEST_QUOTE])
    return replace(guessed, intents=(replace(guess, question=sentences(doubt, guess.question)),))


def _the_clause(miss: NotUnderstood) -> Message:
    if not miss.is_a_clause:
        return NOTHING
    words = say("“{name}”", name=miss.strange[0][:_LONGEST_QUOTE])
    return say("I didn't understand {words}, so I did nothing.", words=words)


def _offer(alternative: Alternative, view: View, room: str | None) -> Message | None:
    if alternative.is_for_adults and not rights.are_adults(view.people, view.house):
        return None
    name = ""
    if alternative.device_type and not (
        name := examples.name_of_one(alternative.device_type, view, room)
    ):
        return None
    quoted = say("“{name}”", name=alternative.example.format(name))
    return sentences(alternative.says, say("Try {examples}.", examples=quoted))


def _what_dobby_is_for(view: View) -> Message:
    public = (it for it in view.house.devices.values() if it.visible_to is None)
    counts = Counter(it.type for it in public if it.kind.actions and not it.stands_apart)
    if not counts:
        return _ASK_FOR_HELP
    types = all_of(TYPES[name].plural for name, _count in counts.most_common(_MOST_TYPES))
    return sentences(say("I look after this house's {types}.", types=types), _ASK_FOR_HELP)


def _unknown_name(words: Words, miss: NotUnderstood, view: View) -> Words:
    """The "attic light" of "turn on the attic light", in a house with no attic."""
    at = next((at for at, word in enumerate(words) if word in ARTICLES), 0)
    if not _BEFORE_A_DEVICE.fullmatch(" ".join(words[:at])):
        return ()
    name = tuple(takewhile(lambda word: word not in _AFTER_A_NAME, words[at + 1 :]))
    name = name[: next((at + 1 for at, it in enumerate(name) if pauses_after(it)), len(name))]
    if not 0 < len(name) <= _LONGEST_NAME or names_in(view).knows(name[0]):
        return ()
    if words[0] in ("is", "are") and len(words) > at + len(name) + 3:
        return ()  # More follows than a state such as "still on".
    strange = {word for typed in miss.strange for word in words_of(typed)}
    return name if name[0] in strange or stem(name[0]) in _NOUNS else ()


def _those_known(keys: Sequence[str], view: View) -> Message:
    public = [key for key in keys if view.house.devices[key].visible_to is None]
    if not public:
        return NOTHING
    devices = some(view.house, public, _MOST_NAMED)
    if len(public) <= _MOST_NAMED:
        return say("I do know {devices}.", devices=devices)
    return say("I do know {devices}: the board has their names.", devices=devices)


def _devices_meant(words: Words, miss: NotUnderstood, view: View) -> tuple[str, ...]:
    """Those that are named, or else those with a setting that is, such as a volume.

    Among many unknown words, or in the name of something that has run out, a device's word is
    likely a coincidence.
    """
    if len(miss.strange) > _MOST_UNKNOWN_WORDS or (miss.strange and shortage_in(words)):
        return ()
    if miss.about or len(miss.strange) > 1:
        return miss.about
    return tuple(
        key
        for key, device in view.house.devices.items()
        for action in device.kind.actions
        if action.name.removeprefix("set_") in words and action.name.startswith("set_")
    )
