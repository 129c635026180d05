"""Sentences that teach, forget or list the household's own phrases.

A phrase may be in any language, so its slot holds it exactly as it was typed.
"""

import re
from collections.abc import Iterator

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import Sentence, words_of
from dobby.understanding.frames import Frame, FrameKind, KnownNames, PhraseRequest
from dobby.understanding.intents import SimpleIntent
from dobby.understanding.parsers.templates import Template

_CUE = re.compile(r"(?i)\b(say|type|write|means?|phrases?|phrasebook|teach|not that)\b")
_OPENING = (
    r"(?:(?:hey|ok|okay|dobby|please|from now on|in (?:the )?future|(?:can|could) you"
    r"|remember(?: that)?|learn(?: that)?)[,:]? ){0,4}"
)
_QUOTED = r"[\"“„«「'‘](?P<phrase>.+?)[\"”“»」'’][,:]?"
_WHEN_I_SAY = (
    r"(?:when(?:ever)?|if|(?:every|any|each|next) ?time) (?:i|we|(?:some|any)(?:one|body))"
    r" (?:says?|types?|writes?)(?: the (?:words?|phrase))?[,:]?"
)
_LINK = (
    r"(?:(?:then|please|i mean|we mean|(?:that|it) means|(?:i want|i['’]d like) you to"
    r"|you should)[,:]? )*"
)
_MEANS = r"(?:means|should mean|to mean|stands for)(?: to)?[,:]?"
_TEACH = r"(?:(?:teach|learn|add)(?: yourself)? (?:the|a|this)(?: new)? phrase:? |let |make )?"


def _pattern(shape: str) -> re.Pattern[str]:
    return re.compile(_OPENING + shape, re.IGNORECASE)


_PHRASE_FIRST = _pattern(rf"{_WHEN_I_SAY} (?P<rest>.+)")
_SPLITS = [
    re.compile(rf"(?i){_QUOTED} ?{_LINK}(?P<means>.+)"),
    re.compile(rf"(?i)(?P<phrase>.+?)(?:[,:;、]\s|[，、]| [-–—] )\s*{_LINK}(?P<means>.+)"),
    re.compile(
        rf"(?i)(?P<phrase>.+?) (?=then |i mean |(?:that|it) means |i want you ){_LINK}(?P<means>.+)"
    ),
    re.compile(
        rf"(?i)(?P<phrase>.+?) {_LINK}(?P<means>(?:{'|'.join(sorted(VERBS))}|run|tell|show) .+)"
    ),
]
_WHOLE = [
    _pattern(rf"{_TEACH}{_QUOTED} (?:{_MEANS}|mean) (?P<means>.+)"),
    _pattern(rf"(?P<means>.+?),? {_WHEN_I_SAY} (?P<phrase>.+?)[.!]?"),
]
_BARE_MEANS = _pattern(
    rf"{_TEACH}(?P<phrase>[^,.;]+?)(?<!which)(?<!that)(?<!this)(?<!\bit) {_MEANS} (?P<means>.+)"
)
_FORGET = [
    _pattern(
        r"(?:forget|delete|remove|drop|unlearn) (?:about )?(?:the|my|our) phrase:? (?P<phrase>.+?)"
        r"(?:,? please)?[.!]?"
    ),
    _pattern(r"(?:forget|delete|remove) (?:the|my|our) (?P<phrase>.+?) phrase[.!]?"),
    _pattern(r"forget what (?P<phrase>.+?) means[.!]?"),
]
_LIST = Template(
    "[list|show [me]|what are|what is in|open] [the|my|our|your] (phrases|phrasebook)"
    "|what phrases (do you know|are there|have (i|we) taught you)"
)
_NOT_THAT = Template("[no] not that [one]")
_RESERVED = Template(
    "[no] (yes|yeah|yep|yup|sure|correct|right|y|n|no|nope|ok|okay|undo|cancel|stop|abort|halt"
    "|proceed|agreed|confirm|confirmed|go ahead|do|all|both|more|again|never mind"
    "|[the] (first|second|third|fourth|fifth|other)) [stop] [it|that|one|of them]"
)


def is_reserved(text: str) -> bool:
    """Whether the text answers a question or stops something, at the right moment."""
    words = Sentence.of(text).words or words_of(text)
    return _RESERVED.fits(words) or (len(words) == 1 and words[0].isdecimal())


def requests(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    if not _CUE.search(sentence.original) and "says" not in sentence.words:
        return
    text, kind = " ".join(sentence.original.split()), FrameKind.PHRASEBOOK
    if _NOT_THAT.fits(words_of(text)):
        yield Frame(kind, means=(SimpleIntent.NEVER_MIND,))
    if _LIST.fits(sentence.words):
        yield Frame(kind, means=(PhraseRequest.LIST,))
    for found in filter(None, (pattern.fullmatch(text) for pattern in _FORGET)):
        yield Frame(kind, found.groupdict(), (PhraseRequest.FORGET,))
    if opened := _PHRASE_FIRST.fullmatch(text):
        split = next(filter(None, (it.fullmatch(opened["rest"]) for it in _SPLITS)), None)
        slots = split.groupdict() if split else {"phrase": opened["rest"], "means": ""}
        yield Frame(kind, slots, (PhraseRequest.TEACH,))
    for found in filter(None, (pattern.fullmatch(text) for pattern in _WHOLE)):
        yield Frame(kind, found.groupdict(), (PhraseRequest.TEACH,))
    if bare := _BARE_MEANS.fullmatch(text):
        yield Frame(kind, bare.groupdict(), (PhraseRequest.PERHAPS_TEACH,))
