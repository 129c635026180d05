"""Sentences about the AI: facts, reviews, briefs, plans and trust.

A fact, a problem or a topic is somebody's own text, so its slot holds it exactly as it was typed.
"""

import re
from collections.abc import Iterator

from dobby.understanding.english.words import QUOTES, Sentence, Word, words_of
from dobby.understanding.frames import Frame, FrameKind, KnownNames
from dobby.understanding.intents import SimpleIntent
from dobby.understanding.parsers.grammar.simple_phrases import SAVE_SCENE, room_in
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
_NO_FACT = re.compile(r"(?i)(to|when|what|where|if|whether|who|how|why|which)\b")
_NO_TOPIC = re.compile(r"(?i)(whether|if|when)\b|(it|this|that|them)$")


def ai_requests(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    for _, intents in _SIMPLE.matches(sentence.words):
        yield Frame(FrameKind.AI_REQUEST, means=tuple(intents))


def facts(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    for slots in _matches(sentence, _REMEMBER, _REMEMBER_LAST):
        text, verb = slots["text"].strip(QUOTES), slots["verb"].casefold()
        if _NO_FACT.match(text):
            continue
        # "Remember the kitchen as cosy" saves a scene, if the kitchen is a room.
        scenes = (
            SAVE_SCENE.matches(words_of(f"remember {text[:300]}")) if verb == "remember" else []
        )
        room = {"room": room_in(scenes[0])} if scenes else {}
        yield Frame(FrameKind.REMEMBER, {"text": text, "verb": verb, **room})


def facts_to_forget(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    return [Frame(FrameKind.FORGET, slots) for slots in _matches(sentence, _FORGET)]


def facts_to_drop(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    return [Frame(FrameKind.DROP_FACT, slots) for slots in _matches(sentence, _DROP_FACT)]


def reviews(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    return [Frame(FrameKind.REVIEW, slots) for slots in _matches(sentence, _REVIEW, _REVIEW_LAST)]


def briefs_to_start(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    return _briefs(FrameKind.START_BRIEF, _matches(sentence, _START_BRIEF))


def briefs_to_stop(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    return _briefs(FrameKind.STOP_BRIEF, _matches(sentence, _STOP_BRIEF))


def _briefs(kind: FrameKind, matches: list[dict[str, str]]) -> list[Frame]:
    topics = [slots["text"].strip(QUOTES) for slots in matches]
    return [Frame(kind, {"text": topic}) for topic in topics if not _NO_TOPIC.match(topic)]


def _matches(
    sentence: Sentence, verb_first: re.Pattern[str], verb_last: re.Pattern[str] | None = None
) -> list[dict[str, str]]:
    found = [verb_first.fullmatch(without_its_opening(sentence))]
    if verb_last:
        found.append(verb_last.fullmatch(" ".join(sentence.original.split())))
    return [match.groupdict("") for match in found if match]


def without_its_opening(sentence: Sentence) -> str:
    """The text from its first word that is more than politeness."""
    typed = sentence.original
    for word in sentence.words:
        if isinstance(word, Word):
            text = typed if typed.startswith(sentence.text[: word.starts]) else sentence.text
            return " ".join(text[word.starts :].split())
    return " ".join(typed.split())
