"""Checks a model's choice against the sentence. A doubt becomes a question, not another choice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dobby.ai.contradictions import contradicts
from dobby.ai.doubts import (
    has_a_caveat_in,
    has_a_spare_number,
    may_not_be_for_now,
    unread_words,
    without_words_of,
)
from dobby.readings.latest import View
from dobby.thread.batch_wording import imperatives
from dobby.understanding.device_search import names_in
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import (
    Sentence,
    Words,
    is_plural,
    pauses_after,
    stem,
    words_of,
)
from dobby.understanding.fragments import CommandReader
from dobby.understanding.intents import (
    BoundCommand,
    Confirm,
    RunCommands,
    SpeakerContext,
    WhichDevice,
)
from dobby.understanding.parsers import grammar
from dobby.understanding.resolve.direction import said_of
from dobby.understanding.resolve.names import Closeness, Fit, Names
from dobby.understanding.resolve.targets import Targets, closest
from dobby.wording import Message, say, sentences

_SPARING = re.compile(r"\b(except|apart from|other than|besides|instead of|but)\b")
_LEAVING = ("leave", "keep")
_ALL = frozenset({"all", "both", "every", "everything"})
_IN_PASSING = {(it,) for it in ("hot", "air", "light", "water", "heat", "home", "outside")}
_ARTICLES = ("the", "my", "our")
_HARMLESS = frozenset(
    {"a", "an", "some", "more", "less", "no", "of", "little", "bit", "much", "with", "stupid"}
    | {"bloody", "damn", "darn", "blasted", "silly", "annoying", "wretched", "lovely", "whole"}
)
_OWN_WORDS = ("item", "query", "message")  # Arguments that hold somebody's own text.
_MOODS = ("mood", "scene", "atmosphere")  # One can be set, and is no device.


@dataclass(frozen=True)
class _Mention:
    """A run of words that the house knows."""

    fits: list[Fit]
    plural: bool
    many: bool
    strange: bool  # It is qualified by a word that the house does not know: "the attic lamp".
    spared: bool
    at: range


def checked(
    commands: Sequence[BoundCommand],
    text: str,
    view: View,
    names: Names,
    context: SpeakerContext,
    *,
    is_swayed: bool = False,
    may_be_a_question: bool = False,
) -> RunCommands | WhichDevice | Confirm:
    """The commands if the text bears them out, and otherwise the question to ask."""
    sentence = Sentence.of(text)
    words = _unquoted(sentence.words, commands)
    mentions = list(_mentions(words, names, context))
    unmarked = _left_out_of_a_sweep(commands, words, mentions, view)
    commands = [it for it in commands if it.device not in unmarked]
    choice = RunCommands(tuple(commands), unmarked)
    if not commands:
        return choice
    steps = imperatives(
        view.house, [(it.device, it.tool.action.name, it.arguments) for it in commands]
    )
    for command in commands:  # First, since any other question would hide what the device would do.
        said = said_of(command.device, words, view)
        if doubt := command.tool.action.doubt(said, command.arguments):
            intention = say("The AI would {commands}.", commands=steps)
            return Confirm(sentences(intention, doubt), choice)
    arguments = [value for it in commands for value in it.arguments.values()]
    if doubt := _doubt_about_the_words(commands, sentence, words, view):
        return _asking(steps, choice, doubt)
    if has_a_caveat_in(context.language, " ".join(without_words_of(arguments, words))):
        return _asking(steps, choice, say("I'm not sure that you want this now."))
    for command in commands:
        rivals = _rivals(command, choice, mentions, context)
        near = [it.at for it in mentions if any(fit.key == command.device for fit in it.fits)]
        resolver = CommandReader(view, Targets(names, context), sentence)
        is_astray = not near and (is_swayed or _names_an_unknown_device(words, names))
        if rivals is None or is_astray or contradicts(command, choice, words, near, resolver, view):
            return _asking(steps, choice, say("That is not quite what you said."))
        if rivals and len(commands) == 1:
            return WhichDevice(
                tuple(BoundCommand(it, command.tool, command.arguments) for it in rivals)
            )
        if rivals:
            return _asking(steps, choice, say("That could mean other devices too."))
    if has_a_spare_number(words, [*arguments, *filter(names.knows, words)]):
        return _asking(steps, choice, say("I'm not sure what that number was for."))
    if may_be_a_question:
        return _asking(steps, choice, say("That may have been only a question."))
    return choice


def suits_a_scene(key: str, text: str, view: View) -> bool:
    """Whether the text could mean this scene, whole and now, and names nothing else instead."""
    words = Sentence.of(text).words
    named = [
        other
        for other, scene in view.house.scenes.items()
        if any(set(words_of(name)) <= set(words) for name in (scene.name, *scene.aliases))
    ]
    mentions = _mentions(words, names_in(view), SpeakerContext())
    names_a_device = any(fit.headed for it in mentions for fit in it.fits)
    is_meant = key in named or not (named or names_a_device)
    return is_meant and is_plainly_for_now(words, view) and not _SPARING.search(" ".join(words))


def is_plainly_for_now(words: Words, view: View) -> bool:
    """Whether code could read every word, and found no negation, time or condition."""
    return not (unread_words(words, view) or may_not_be_for_now(words))


def _doubt_about_the_words(
    commands: Sequence[BoundCommand], sentence: Sentence, words: Words, view: View
) -> Message | None:
    if any(_is_put_in_their_mouth(it, sentence) for it in commands):
        return say("Those are the AI's words, and not yours.")
    arguments = [value for it in commands for value in it.arguments.values()]
    if unread_words(without_words_of(arguments, words), view):
        return say("I can't read enough of that to check the AI.")
    return say("I'm not sure that you want this now.") if may_not_be_for_now(words) else None


def _is_put_in_their_mouth(command: BoundCommand, sentence: Sentence) -> bool:
    """Whether it would speak words that were not typed. No listener could tell whose they are."""
    if not command.tool.action.is_speech:
        return False
    spoken, typed = (" ".join(words_of(it)) for it in (command.arguments["message"], sentence.text))
    return f" {spoken} " not in f" {typed} "


def _asking(steps: Message, choice: RunCommands, doubt: Message) -> Confirm:
    return Confirm(sentences(doubt, say("Shall I {commands}?", commands=steps)), choice)


def _left_out_of_a_sweep(
    commands: Sequence[BoundCommand], words: Words, mentions: Sequence[_Mention], view: View
) -> tuple[str, ...]:
    """The devices that "all" may not reach, unless the words name them."""
    if len(commands) <= 1 and _ALL.isdisjoint(words):
        return ()
    named = {
        fit.key
        for mention in mentions
        for fit in mention.fits
        if fit.closeness > Closeness.PLACED and not mention.plural
    }
    unnamed = (command.device for command in commands if command.device not in named)
    return tuple(key for key in unnamed if not view.house.devices[key].is_reached_by_all)


def _unquoted(words: Words, commands: Sequence[BoundCommand]) -> Words:
    """The words without an item's or a title's, since light bulbs on a list name no light."""
    texts = [next(filter(None, map(it.arguments.get, _OWN_WORDS)), None) for it in commands]
    return without_words_of(texts, words) if all(texts) else words


def _is_unknown(word: str, names: Names) -> bool:
    is_known = names.knows(word) or word in grammar.VOCABULARY or word in _HARMLESS
    return word.isalpha() and not is_known


def _names_an_unknown_device(words: Words, names: Names) -> bool:
    """Whether the words name a device that the house lacks, as in "turn on the sauna"."""
    return any(
        verb in (*VERBS, "on", "off") and article in _ARTICLES and _is_unknown(noun, names)
        for verb, article, noun in zip(words, words[1:], words[2:], strict=False)
        if verb != "set" or noun not in _MOODS
    )


def _is_spared(before: Words) -> bool:
    """Whether an exception has begun, and its clause has not ended."""
    start = max((at + 1 for at, it in enumerate(before) if it in VERBS), default=0)
    return bool(_SPARING.search(" ".join(before[start:]))) or not set(_LEAVING).isdisjoint(
        before[-2:]
    )


def _mentions(words: Words, names: Names, context: SpeakerContext) -> Iterator[_Mention]:
    def is_unknown(at: int) -> bool:
        return 0 <= at < len(words) and _is_unknown(words[at], names)

    def is_named(word: str) -> bool:
        return names.knows(word) and word not in (*_ARTICLES, "to", "do", "on", "off", "in")

    start = 0
    while start < len(words):
        end = start
        while (
            end < len(words)
            and is_named(words[end])
            and not (end > start and pauses_after(words[end - 1]))
        ):
            end += 1
        run = words[start:end]
        # "Hot" and "air" are words for devices only after an article.
        is_in_passing = run in _IN_PASSING and words[max(0, start - 1)] not in _ARTICLES
        # In "switch on the attic light", no switch is named.
        is_a_verb = len(run) == 1 and run[0] in VERBS and words[max(0, start - 1)] not in _ARTICLES
        if any(not stem(word).isdigit() for word in run) and not (is_in_passing or is_a_verb):
            place = names.place(run, context.room)
            fits = names.these(None, Closeness.PLACED, place) if place else names.fits(run, None)
            fits = fits or names.these(names.group(run), Closeness.EXACT, None)
            where = words[end + 2 : end + 3] if words[end : end + 2] == ("in", "the") else ()
            if where and (
                within := names.place(words[end + 2 : end + 4], None) or names.place(where, None)
            ):
                fits = [fit for fit in fits if names.stands_in(fit.key, within)]
            yield _Mention(
                fits,
                plural=any(map(is_plural, run)),
                many=bool(names.group(run))
                or any(is_plural(it) or (stem(it).isdigit() and it.isalpha()) for it in run)
                or not _ALL.isdisjoint(words),
                strange=(is_unknown(start - 1) and words[max(0, start - 2)] in _ARTICLES)
                or (bool(where) and is_unknown(end + 2)),
                spared=_is_spared(words[:start]),
                at=range(start, end),
            )
        start = max(end, start + 1)


def _rivals(
    command: BoundCommand, choice: RunCommands, mentions: list[_Mention], context: SpeakerContext
) -> list[str] | None:
    """The devices that the words fit as well as this one. None if the words are against it."""
    own = [it for it in mentions if any(fit.key == command.device for fit in it.fits)]
    if any(
        command.device in (fit.key for fit in closest(mention.fits))
        for mention in own
        if mention.spared or mention.strange
    ):
        return None
    if (
        not own
    ):  # A vague request may be met by anything, but words that name something else may not.
        return None if any(not it.spared for it in mentions) else []
    rivals: list[str] | None = None
    for mention in own:
        fits = closest([fit for fit in mention.fits if fit.device.type == command.tool.kind.name])
        keys = [fit.key for fit in fits]
        here = [fit.key for fit in fits if context.room and fit.room == context.room]
        recent = [key for key in keys if context.recent and key in context.recent.devices]
        if command.device not in keys:
            continue
        if [command.device] in (keys, here, recent) or (mention.many and len(choice.devices) > 1):
            return []
        rivals = keys
    return rivals
