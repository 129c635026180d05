"""Sentences that ask for a watch, or for an automation."""

from collections.abc import Iterator

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.watch_manner import manner_of
from dobby.understanding.english.words import Sentence, Words, pauses_after
from dobby.understanding.frames import Frame, FrameKind, Lexicon
from dobby.understanding.parsers.grammar import condition_phrases
from dobby.understanding.parsers.templates import Rules, Template
from dobby.values.quantities import UNIT_WORDS

_IF = (
    "(if|when|whenever|once|as soon as|any time|anytime|every time|each time|next time|in"
    " case|should|the (moment|minute|second|instant|next time)|in the event [that]|if ever"
    "|if and when)"
)
_A_WORD = (
    "(notification|message|alert|text|warning|heads up|shout|ping|nudge|buzz|reminder|line|note"
    "|yell|holler|picture|photo|pic|snapshot)"
)
_TELL = (
    "((tell|notify|alert|warn|text|message|ping|remind|wake|buzz|call|nag|nudge|inform|bug|poke)"
    " <who:any> [up]|let"
    " <who:any> know"
    f"|(send|give|drop|shoot) <who:any> (a|an) [quick] {_A_WORD}"
    "|send (a|an) (notification|message|alert|warning) [to <who:any>]"
    "|(i|we) (want|need|would like) to (know|be (told|notified|alerted|warned))"
    f"|get [to] (know|(a|an) {_A_WORD})|know|hear about it"
    "|(be|get) (told|notified|alerted|warned|informed|pinged)"
    "|notify|alert|warn|shout|holler|yell|speak up|say something|flag it|heads up)"
    " [with a (picture|photo|snapshot)] [right away|straight away|immediately|at once|asap]"
)
_A_WATCH = "[set up|set|add|create|make|start] [a|an] [new] (watch|alert) [out]"
_LOOK_AT = "(watch|monitor|keep an eye on)"
_ASKS: Rules[None] = Rules(
    (it, None)
    for it in (
        f"{_TELL} ({_IF}|about|of) <what:any>",
        f"{_IF} <what:any> [then] {_TELL}",
        f"{_TELL} <aside:any> {_IF} <what:any>",
        f"<aside:any> {_TELL} {_IF} <what:any>",
        f"[<aside:any>] (check|see) (if|whether) <what:any> [and] {_TELL} [if (so|it is)]",
        f"(check|see) <aside:any> (if|whether) <what:any> [and] {_TELL} [if (so|it is)]",
        f"<aside:any> (check|look at) <device> [and] {_TELL} {_IF} <what:any>",
        f"(check|look at) <device> <aside:any> [and] {_TELL} {_IF} <what:any>",
        f"{_LOOK_AT} <device> [and] {_TELL} {_IF} <what:any>",
        f"({_A_WATCH}|keep an eye out|look out|{_LOOK_AT}) [for|that|whether|:"
        f"|{_IF}|for {_IF}] <what:any>",
    )
)
_URGENT = Template(
    "[and] (even (at night|overnight|(in|during) [the] (night|quiet hours))|day or night|at any"
    " (hour|time)|urgently"
    "|[its|it is|make it|mark it] urgent|(break|breaking|ignore|ignoring|override) quiet hours"
    "|wake me [up] [if need be])"
)
_LEADS = frozenset({
    "if", "when", "whenever", "once", "soon", "time", "anytime", "case", "should", "watch", "alert",
    "warn", "notify", "monitor", "eye", "look", "moment", "minute", "second", "instant", "event",
    "whether",
})  # fmt: skip
# A time or a second condition, said ahead of the first: "at ten, tell me if ...".
_OPENS_AN_ASIDE = frozenset({
    "at", "every", "each", "on", "in", "by", "around", "tonight", "tomorrow", "today", "this",
    "weekdays", "weeknights", "nightly", "while", "whilst", "when", "whenever", "if", "unless",
})  # fmt: skip
_CONDITIONAL: Rules[None] = Rules(
    [(f"{_IF} <what:any> [then] <do:any>", None), (f"<do:any> {_IF} <what:any>", None)]
)
_MOST_SPLITS = 6

VOCABULARY = (
    _ASKS.vocabulary
    | condition_phrases.VOCABULARY
    | UNIT_WORDS
    | {"us", "everyone", "while", "whilst", "unless", "fyi"}
)


def watches(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    words = sentence.words
    if _LEADS.isdisjoint(words):
        return
    words, once, news = manner_of(words)
    if once or news:  # Politeness may have stood behind those words.
        words = sentence.with_words(words).plain().words
    if not words:
        return
    urgent = {"urgent": words[:1]} if words[0] == "wake" else {}
    if at := next((at for at in range(2, len(words)) if _URGENT.fits(words[at:])), None):
        words, urgent = words[:at], {"urgent": words[at:]}
    first = next((at for at in range(1, len(words)) if pauses_after(words[at - 1])), 0)
    if first and lexicon.are_hours(words[:first]):  # "At night, tell me if ..."
        words = (*words[first:], *words[:first])
    for slots, _ in _ASKS.matches(words):
        who = {"who": slots["who"].words} if "who" in slots else {}
        device = {"device": slots["device"]} if "device" in slots else {}
        manner = {name: "yes" for name, is_said in (("once", once), ("news", news)) if is_said}
        aside = slots["aside"].words if "aside" in slots else ()
        if aside and aside[0] not in _OPENS_AN_ASIDE:
            continue
        parts = {"condition": (*slots["what"].words, *aside), **who, **device}
        yield Frame(FrameKind.WATCH, {**parts, **manner, **urgent})


def automations(sentence: Sentence, _lexicon: Lexicon) -> list[Frame]:
    """For "when the door opens, turn on the light". Commands that open with a verb come first."""
    if _LEADS.isdisjoint(sentence.words):
        return []
    splits = [
        {"condition": slots["what"].words, "command": slots["do"].words}
        for slots, _ in _CONDITIONAL.matches(sentence.words)
    ]
    splits.sort(key=lambda split: split["command"][0] not in VERBS)
    return [Frame(FrameKind.AUTOMATION, split) for split in splits[:_MOST_SPLITS]]


def asks_how_it_is(words: Words) -> bool:
    """Whether it is worded as "tell me if the garage is open" is, which may ask for no watch."""
    is_about_later = "left" in words or "ever" in words
    return words[0] in ("tell", "let", "know") and "if" in words and not is_about_later
