"""Sentences that teach, forget or list the household's own phrases.

A phrase may be in any language, so its slot holds it exactly as it was typed.
"""

import re
from collections.abc import Iterator
from itertools import islice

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
_DOUBLE, _SINGLE = '"“”„«»「」『』《》', "'‹›‘’‚"
_QUOTES = _DOUBLE + _SINGLE
# An apostrophe, as in "it's bedtime", closes no quotation.
QUOTED = (
    rf"[{_QUOTES}](?P<phrase>(?<=[{_DOUBLE}]).+?(?=[{_DOUBLE}])"
    rf"|(?<=[{_SINGLE}]).+?(?=[{_SINGLE}](?!\w)))[{_QUOTES}][,:，、،]?"
)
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
_QUOTED_FIRST = re.compile(rf"(?i){QUOTED} ?{_LINK}(?P<means>.+)")
# Where a phrase with no quotation marks may end, the likeliest first.
_BREAKS = [
    re.compile(rf"(?i)(?:[,:;]\s|,(?=[a-z])|[，、：；。،؛।]| [-–—] )\s*{_LINK}"),
    re.compile(rf"(?i) (?=then |i mean |(?:that|it) means |i want you ){_LINK}"),
    re.compile(rf"(?i) {_LINK}(?=(?:{'|'.join(sorted(VERBS))}|run|tell|show) .)"),
]
_MOST_SPLITS = 6
_WHOLE = [
    _pattern(rf"{_TEACH}{QUOTED} (?:{_MEANS}|mean) (?P<means>.+)"),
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


def unquoted(text: str) -> str:
    """The text without the quotation marks around it, of any language."""
    is_quoted = len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES
    return text[1:-1].strip() if is_quoted else text


def _splits(text: str) -> Iterator[dict[str, str]]:
    """Each way to take the text as a phrase and then its meaning."""
    if quoted := _QUOTED_FIRST.fullmatch(text):
        yield quoted.groupdict()
        return
    for pattern in _BREAKS:
        found = [it for it in pattern.finditer(text) if it.start() and it.end() < len(text)]
        found = [it for it in found if not text[: it.start()].endswith((" and", " then"))]
        yield from ({"phrase": text[: it.start()], "means": text[it.end() :]} for it in found)
        if found:  # A later kind of break could make half of a misread meaning part of the phrase.
            return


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
        splits = list(islice(_splits(opened["rest"]), _MOST_SPLITS))
        if splits[1:]:
            yield from (Frame(kind, slots, (PhraseRequest.PERHAPS_TEACH,)) for slots in splits)
        likeliest = splits[0] if splits else {"phrase": opened["rest"], "means": ""}
        yield Frame(kind, likeliest, (PhraseRequest.TEACH,))
    for found in filter(None, (pattern.fullmatch(text) for pattern in _WHOLE)):
        yield Frame(kind, found.groupdict(), (PhraseRequest.TEACH,))
    if bare := _BARE_MEANS.fullmatch(text):
        yield Frame(kind, bare.groupdict(), (PhraseRequest.PERHAPS_TEACH,))
