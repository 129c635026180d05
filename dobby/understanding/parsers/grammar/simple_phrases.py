"""Sentences that name no device: help, undo, scenes, searches and courtesies."""

from collections.abc import Iterator

from dobby.understanding.english.words import Sentence, Words, words_of
from dobby.understanding.frames import Courtesy, Frame, FrameKind, KnownNames
from dobby.understanding.intents import SimpleIntent
from dobby.understanding.parsers.templates import Rules, Slots, Template

PLAIN = Rules(
    [
        (
            "help [me]|what (can|do) you do|what can i (say|ask [you]|do)|what are you able to do",
            SimpleIntent.HELP,
        ),
        (
            "what (time|day) is it [today]"
            "|what is (the [current] (time|date|day) [today]|todays date)",
            SimpleIntent.TIME,
        ),
        (
            "undo [that|it|this|[the|my] last [one|thing|command|change]]|revert [that|it]|(put"
            "|change) (it|that) back [(as|how|the way) it was [before]]",
            SimpleIntent.UNDO,
        ),
        (
            "what is new|[is there] anything new|[are there] any new devices|(find|discover"
            "|look for) [new] devices",
            SimpleIntent.WHATS_NEW,
        ),
        (
            "never mind|nevermind|cancel [that]|forget (it|that|about it)|leave it|no [never mind]"
            "|nope|neither|none",
            SimpleIntent.NEVER_MIND,
        ),
    ]
)
_RUN_SCENE = Template(
    "[activate|run|start|set|play|do|get|turn on|switch to|its|it is"
    "|time for|set [us|me] up for] [the] [scene] <scene:text> [scene|mode|routine]"
)
_SET_TO_SCENE = Template(
    "(set|switch|change|put) <room:text> [lights] (to|on) <scene:text> [scene|mode]"
)
SAVE_SCENE = Template("(save|remember) <room:text> as [[a|the] scene [called|named]] <title:text>")
SEARCH = Template(
    "(search [the] (thread|messages|chat|history) for|search for|what did (i|we|anyone) say about"
    "|find (messages|lines) about) <words:text>"
)
_OK = Template("(ok|okay|alright) [please|dobby]")
_GLADLY = Template("(ok|okay|alright) (thanks|thank you|cheers)|please")


def simple(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    for _, intents in PLAIN.matches(sentence.words):
        yield Frame(FrameKind.SIMPLE, means=tuple(intents))


def searches(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    found = SEARCH.matches(sentence.words)[:1]
    return [Frame(FrameKind.SEARCH, {"words": slots["words"].words}) for slots in found]


def scene_runs(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    for slots in _RUN_SCENE.matches(sentence.words):
        is_plain = "scene" in sentence.words
        yield Frame(FrameKind.RUN_SCENE, {"scene": slots["scene"].words, "plainly": is_plain})
    for slots in _SET_TO_SCENE.matches(sentence.words):
        words = (*slots["scene"].words, "in", *slots["room"].words)
        yield Frame(FrameKind.RUN_SCENE, {"scene": words})


def scene_saves(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    for slots in SAVE_SCENE.matches(sentence.words)[:1]:
        yield Frame(FrameKind.SAVE_SCENE, {"room": room_in(slots), "title": slots["title"].words})


def room_in(slots: Slots) -> Words:
    """The room of a scene to save. In "save this as cosy", it is the speaker's."""
    words: Words = slots["room"].words
    return ("here",) if words == ("this",) else words


def courtesies(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    words = words_of(sentence.original)
    if _GLADLY.fits(words) and "?" not in sentence.original:
        yield Frame(FrameKind.COURTESY, means=(Courtesy.GLADLY,))
    if not {"thanks", "thank", "cheers"}.isdisjoint(words):
        yield Frame(FrameKind.COURTESY, means=(Courtesy.THANKS,))
    if _OK.fits(words) and "?" not in sentence.original:
        yield Frame(FrameKind.COURTESY, means=(Courtesy.OK,))
    if not {"hi", "hello", "hey", "dobby"}.isdisjoint(words):
        yield Frame(FrameKind.COURTESY, means=(Courtesy.HELLO,))


def unread(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """The frame that any sentence has."""
    yield Frame(FrameKind.UNREAD, unread=sentence.words)
