"""Commands, from the phrases that device types declare, and the sentences that follow one up."""

from collections.abc import Iterable, Iterator

from dobby.devices.registry import TYPES
from dobby.understanding.english.question_rewordings import may_be_a_question
from dobby.understanding.english.words import Sentence, Words, without_a_joiner, words_of
from dobby.understanding.frames import NEVER, VALUE, FollowUp, Frame, FrameKind, KnownNames
from dobby.understanding.parsers.grammar.places import Cut, cuts
from dobby.understanding.parsers.templates import Rules, Slots, Template
from dobby.understanding.tools import TOOLS

_COMMANDS = Rules((phrase, name) for name, tool in TOOLS.items() for phrase in tool.action.phrases)
_NEVERS = Rules(
    (phrase, f"{kind.name}_{NEVER}")
    for kind in TYPES.values()
    if kind.never
    for phrase in kind.never.phrases
)
_AGAIN = Template(
    "(and|also|and also|[and] [do] [the] same [thing] (for|in|with|to)) <device> [too|as well|also]"
    "|[do] <device> (too|as well)"
)
_JUST_A_LEVEL = Template("<level> (%|percent|°|degrees)")
_JUST_A_NUMBER = Template("<level>")
_MORE = Template("[do it] again|[a (bit|little|touch)|a little bit|some|even|once|one] more")

VOCABULARY = _COMMANDS.vocabulary | _NEVERS.vocabulary | _AGAIN.vocabulary


def commands(sentence: Sentence, names: KnownNames) -> Iterator[Frame]:
    """A frame for each cut that fits a command, and then those that fit what is never done."""
    if may_be_a_question(sentence):
        return iter(())
    return commands_in(without_a_joiner(sentence.words), names)


def commands_in(words: Words, names: KnownNames) -> Iterator[Frame]:
    ways = [] if "anything" in words else list(cuts(words, names))
    matches: dict[Words, list[tuple[Slots, list[str]]]] = {}
    strays = names.strays(words)
    for cut in ways:
        if cut.words not in matches:
            matches[cut.words] = list(_COMMANDS.matches(cut.words, strays))
        if frames := _frames(matches[cut.words], cut):
            yield frames[0]._replace(rivals=tuple(frames[1:]))
    for cut in ways:
        yield from _frames(_NEVERS.matches(cut.words, strays), cut)


def _frames(matches: Iterable[tuple[Slots, list[str]]], cut: Cut) -> list[Frame]:
    kind, taken = FrameKind.COMMAND, cut.taken
    return [
        Frame(kind, {**slots, **taken} if taken else slots, tuple(tools))
        for slots, tools in matches
    ]


def follow_ups(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """For "a bit more", "50%" and "and the hall"."""
    words, kind = sentence.words, FrameKind.COMMAND_AGAIN
    if _MORE.fits(words[1:] if words[0] == "and" else words):
        yield Frame(kind, means=(FollowUp.MORE,))
    if value := _kind_of_value(words):
        yield Frame(kind, {VALUE: words, "command": ("set", "it", "to", *words)}, (value,))
    if "now" in words_of(sentence.text)[:2] and words[0] != "and":  # "Now the hall."
        words = ("and", *words)
    for slots in _AGAIN.matches(words):
        yield Frame(kind, slots, (FollowUp.DEVICES,))


def _kind_of_value(words: Words) -> FollowUp | None:
    if words in (("on",), ("off",)):
        return FollowUp.POWER
    if _JUST_A_LEVEL.fits(words):
        return FollowUp.LEVEL
    return FollowUp.NUMBER if _JUST_A_NUMBER.fits(words) else None
