"""Sentences about the AI: facts, reviews, briefs, plans and trust.

A fact, a problem or a topic is somebody's own text, so its slot holds it exactly as it was typed.
"""

import re
from collections.abc import Iterator

from dobby.understanding.english.words import Sentence, Word
from dobby.understanding.frames import Frame, FrameKind
from dobby.understanding.intents import SimpleIntent
from dobby.understanding.parsers.templates import Rules, Template


def _pattern(shape: str) -> re.Pattern[str]:
    """Only thanks are taken off the end: "now" or "for me" may belong to the text."""
    thanks = r"(?:,? (?:please|pls|dobby|thanks|thank you)){0,2}"
    return re.compile(rf"(?:{shape}){thanks}[.!?]*", re.IGNORECASE)


_ABOUT = r"(?:on|about|of|with|regarding|re)"
_POSTED = r"(?:me|us) (?:posted|updated|informed|up[- ]to[- ]date|in the loop)"
_UPDATES = r"(?:brief(?:ing)?|update|digest|summary|round-?up)s?"
_WEEKLY = r"(?:every week|each week|weekly|once a week)"
_GREETING = r"(?:(?:hey|ok|okay|oh|dobby|please|pls|just|actually)[,:]? ){0,4}"

_START_BRIEF = _pattern(
    rf"(?:keep {_POSTED}|(?:(?:send|get) (?:me|us) |i like )?(?:an? )?(?:weekly|regular) {_UPDATES}"
    rf"|(?:brief|update) (?:me|us) {_WEEKLY}) {_ABOUT} (?P<text>.+?)(?:,? {_WEEKLY})?"
)
_STOP_BRIEF = _pattern(
    rf"(?:(?:stop keeping|don['’]?t keep|no need to keep) {_POSTED}|stop (?:updating|briefing)"
    rf" (?:me|us)|(?:no more|stop(?: sending)?(?: me| us)?(?: the)?) {_UPDATES})"
    rf" {_ABOUT} (?P<text>.+?)(?: any ?more)?"
)
_REMEMBER = _pattern(
    r"(?P<verb>remember|(?:keep|bear) in mind|(?:don['’]?t forget|note|make a note|for future"
    r" reference)(?=[:,]| that))(?:[:,]| this:)?(?: that)?(?: (?P<text>.+?))?"
)
_DROP_FACT = _pattern(
    r"(?:(?:drop|forget) )?(?:number |fact )?(?P<number>\d{1,2})|drop (?P<text>.+?)"
)
_REVIEW = _pattern(
    r"(?:look into|investigate|diagnose|troubleshoot|dig into|get to the bottom of"
    r"|(?:find|figure|work) out(?= why| what['’]?s wrong))(?:[:,]| this:)?(?: (?P<text>.+?))?"
)
_FORGET = _pattern(r"forget(?::| that| about| the (?:one|fact) (?:about|that))? (?P<text>.+?)")
_REMEMBER_LAST = _pattern(
    rf"{_GREETING}(?P<text>.+?)[,.;:] (?:please |so )?(?P<verb>remember|note) (?:that|this|it)"
)
_REVIEW_LAST = _pattern(
    rf"{_GREETING}(?P<text>.+?)[,.;:] (?:(?:please|can you|could you) )?"
    r"(?:look into (?:it|this|that)|investigate|find out why)"
)
_SIMPLE = Rules(
    [
        (
            "what (do|can) you (remember|know) [about (us|this house|the house|our family)]"
            "|(list|show|tell) [me] [your|the|our] (facts|memory|(what|everything) you remember)",
            SimpleIntent.LIST_FACTS,
        ),
        (
            "(stop|cancel|end) ((the|my|that) (review|investigation)|investigating"
            "|looking [into (it|this|that)])",
            SimpleIntent.STOP_REVIEW,
        ),
        (
            "(stop|cancel|abort) (the ai|thinking|working [on (it|that)]|answering"
            "|(my|that) (question|request|message))",
            SimpleIntent.STOP_AI,
        ),
        ("(stop|cancel|abort) (the|my|that) plan", SimpleIntent.STOP_PLAN),
        (
            "(end|stop|cancel|close|revoke|turn off|no more) [the|my] (trust|trusting)"
            " [window|the ai]|dont trust the ai [anymore|any more]",
            SimpleIntent.END_TRUST,
        ),
        ("[show [me]|give|get] [the|a|this weeks] weekly report", SimpleIntent.WEEKLY_REPORT),
    ]
)
BARE_STOP = Template("(stop|abort|halt) [stop] [stop] [it|that]")


def frames(sentence: Sentence, typed: str) -> Iterator[Frame]:
    """Shapes that win over any other reading."""
    for _, (intent, *_) in _SIMPLE.matches(sentence.words):
        yield Frame(FrameKind.SIMPLE, {"intent": intent})
    request, whole = _without_its_opening(sentence, typed), " ".join(typed.split())
    for kind, pattern, text in (
        (FrameKind.START_BRIEF, _START_BRIEF, request),
        (FrameKind.STOP_BRIEF, _STOP_BRIEF, request),
        (FrameKind.REMEMBER, _REMEMBER, request),
        (FrameKind.REMEMBER, _REMEMBER_LAST, whole),
        (FrameKind.DROP_FACT, _DROP_FACT, request),
        (FrameKind.REVIEW, _REVIEW, request),
        (FrameKind.REVIEW, _REVIEW_LAST, whole),
    ):
        if found := pattern.fullmatch(text):
            yield Frame(kind, found.groupdict(""))


def fallback_frames(sentence: Sentence, typed: str) -> Iterator[Frame]:
    """Shapes that count only if nothing else reads the sentence, as "forget it" can be."""
    request = _without_its_opening(sentence, typed)
    if found := _FORGET.fullmatch(request):
        yield Frame(FrameKind.FORGET, found.groupdict(""))
    if (found := _REMEMBER.fullmatch(request)) and re.match("(?i)to ", found["text"] or ""):
        yield Frame(FrameKind.REMIND)


def _without_its_opening(sentence: Sentence, typed: str) -> str:
    """The text from its first word that is more than politeness."""
    start = next((word.starts for word in sentence.words if isinstance(word, Word)), 0)
    text = typed if typed.startswith(sentence.text[:start]) else sentence.text
    return " ".join(text[start:].split())
