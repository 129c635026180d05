"""Sentences about reminders that exist: listing, answering, changing and cancelling them."""

import re
from collections.abc import Iterator

from dobby.understanding.english.time_words import in_digits, length
from dobby.understanding.english.words import QUOTES, Sentence, Words, words_of
from dobby.understanding.frames import Frame, FrameKind, KnownNames
from dobby.understanding.parsers.grammar.reminder_phrases import (
    follow_up_in,
    span,
    spelled,
    time_in,
    without_thanks,
)
from dobby.understanding.reminder_intents import ReminderAction

_MOST_WORDS = 40
_NAMED = r"(?P<which>(?:.+ )?reminders?(?: .+?)??)"
_IT = r"(?:it|that|this|that one|this one|them|both|them all)"
_NAMED_OR_IT = rf"(?:{_NAMED}|{_IT})"
_CANCEL = (
    r"(?:cancel|delete|remove|clear|drop|scrap|erase|forget(?: about)?|get rid of|turn off|stop|end"
    r"|kill|bin|ditch|disable|wipe|take off|switch off|never ?mind|no more|scratch"
    r"|(?:i |we )?(?:dont|do not|no longer) (?:need|want))"
)
_MOVE = (
    r"(?:move|change|reschedule|push|shift|make|switch|put|postpone|delay|bring|bump|update"
    r"|edit|set)"
)
_DONE = r"(?:done|complete|completed|finished|sorted|handled|taken care of|dealt with)"
_I_HAVE = r"(?:i|we)(?: have| am| are)?(?: already| just)?"
_YES = r"(?:(?:yes|yep|yeah|yup|ok|okay|right) )?"
_PATTERNS = [
    (action, re.compile(pattern))
    for action, patterns in {
        ReminderAction.SNOOZE: (
            rf"(?:snooze|postpone|delay|defer|put off)(?: {_NAMED_OR_IT})?(?: (?P<when>.+))?",
            r"snooze (?P<which>.+?)(?: (?P<when>(?:for|until|till) .+))?",
            rf"(?:not (?:now|yet) )?(?:remind|ask|tell|nudge|ping) me(?: about {_IT})?"
            r"(?: again)?(?: later| in a (?:bit|while)| (?P<when>.+?))?(?: again)?",
            r"(?:not (?:now|yet)|later|in a (?:bit|minute|while)|ill do it later)",
            r"(?:give me |get )?(?P<when>(?:another .+|.+ more) minutes?)",
        ),
        ReminderAction.DONE: (
            rf"{_YES}(?:(?:{_I_HAVE}|that is|it is|its|all|already|job) )?{_DONE}"
            rf"(?: (?:with )?{_IT})?(?: already)?",
            rf"{_YES}(?:{_I_HAVE} |already )?did {_IT}(?: already)?|✅|✔",
            rf"(?:mark|tick|check|cross)(?: off)? (?:{_IT}|(?P<which>.+?))"
            rf" (?:(?:as )?{_DONE}|off)",
            r"(?:tick|check|cross) off (?P<which>.+)",
            rf"(?:complete|finish|dismiss|acknowledge) {_NAMED}",
            rf"(?:{_I_HAVE} )?(?:{_DONE}|did)(?: with)? (?P<report>.+)",
            rf"(?P<report>.+?)(?: is| are| has been| have been)?(?: all)? {_DONE}",
            rf"{_I_HAVE} (?P<report>.+)",
        ),
        ReminderAction.CANCEL: (
            rf"{_CANCEL} {_NAMED}(?: any ?more)?",
            r"(?:stop|quit) reminding (?P<which>.+)",
            r"(?:dont|do not|no need to|you dont (?:need|have) to) remind (?P<which>.+?)"
            r"(?: any ?more| after all)?",
            rf"(?:cancel|delete|remove|scrap) {_IT}",
        ),
        ReminderAction.REWORD: (
            rf"(?:rename|reword) {_NAMED} (?:to|as) (?P<text>.+)",
            rf"(?:change|edit|update|make) {_NAMED_OR_IT} (?:to )?(?:say|read) (?P<text>.+)",
        ),
        ReminderAction.LIST: (
            r"(?:(?:list|show|read|see|view|check|open|display|get|tell|give|pull up|go through)"
            r"(?! (?:\w+ )?(?:an?|another) )(?: out)?(?: me| us)?"
            r"|what|which|(?:do|did|does|have|has) \w+|(?:are|is) there|any"
            rf"|how many|when is|what time is) {_NAMED}",
            r"(?P<which>(?:(?:all|my|our|the|todays|tomorrows|upcoming|\w+s) )*reminders(?: .+)?)",
            r"what (?:(?:am i|are we) (?:supposed|meant) to (?:remember|be reminded (?:of|about))"
            r"|(?:did i ask you|are you (?:going|supposed)) to remind (?P<which>.+)"
            r"|(?:will you|are you) remind(?:ing)? .+|do i (?:need|have) to remember(?: today)?)",
            r"(?:what|(?:is there )?anything|(?:did|have) you)\b.* remind(?:ed|ing)?\b.*",
            r"(?:did|has|have|was|is|are|were) (?P<report>.+)",
        ),
    }.items()
    for pattern in patterns
]
_SECOND_THOUGHTS = re.compile(
    r"(?:(?:no|never ?mind(?: that)?|(?:forget|scratch|scrap) (?:it|that)|on second thoughts?"
    r"|(?:i (?:have )?)?changed my mind|wait|sorry|actually) )+"
    rf"(?=(?:(?:can|could) you )?(?:{_CANCEL}|{_MOVE}|dont|do not|no need|rename|reword) )"
)
_MOVES = (
    re.compile(rf"{_MOVE} (?:{_IT}|(?P<which>(?:the|my|our|that|\w+s) (?:.+ )?reminders?\b.*))"),
    re.compile(rf"(?:no )?(?:{_MOVE} {_IT}|remind me|i meant?)"),
)


def changes(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    typed = without_thanks(words_of(sentence.text))
    if len(typed) > _MOST_WORDS:
        return
    lead = _SECOND_THOUGHTS.match(" ".join(sentence.words))
    meant = (
        sentence.with_words(sentence.words[len(lead[0].split()) :]).plain() if lead else sentence
    )
    for words in dict.fromkeys((meant.words, sentence.words, typed)):
        yield from _moves(words)
        text = spelled(words)
        for action, pattern in _PATTERNS:
            if (found := pattern.fullmatch(text)) and (frame := _frame(action, words, found)):
                wording = span(words, found, "text")
                extra = {"text": sentence.quote(wording).strip(QUOTES)} if wording else {}
                yield frame._replace(slots={**frame.slots, **extra})
        if (follow_up := follow_up_in(words)) and not follow_up.rest:
            slots = {"when": follow_up.time, "which": (), "report": ()}
            yield Frame(FrameKind.MANAGE_REMINDERS, slots, (ReminderAction.FOLLOW_UP,))


def _frame(action: ReminderAction, words: Words, found: re.Match[str]) -> Frame | None:
    said = span(words, found, "when")
    when = _as_a_time(said)
    if said and not when:
        return None
    which, report = span(words, found, "which"), span(words, found, "report")
    is_named = "remind" in found.string and not found.string.startswith(("remind", "not"))
    slots = {"which": which, "report": report, "when": when, "is_named": is_named}
    return Frame(FrameKind.MANAGE_REMINDERS, slots, (action,))


def _as_a_time(said: Words) -> Words:
    """The time in "for 10 minutes", "until 8" or "to 8 instead"."""
    said = tuple(word for word in said if word not in ("another", "more", "instead", "back"))
    bare = said[1:] if said[:1] in (("for",), ("until",), ("till",), ("to",)) else said
    ways = (bare, ("in", *bare), ("at", *bare), ("in", *bare, "minutes"))
    is_a_length = said[:1] == ("for",) and len(bare) == 1
    return next(filter(time_in, ways[::-1] if is_a_length else ways), ()) if bare else ()


def _shift(said: Words, *, is_a_delay: bool) -> float | None:
    """Seconds, from "back an hour" or "ten minutes earlier"."""
    ways = {"back", "later", "forward", "earlier", "sooner", "by"}
    if ways.isdisjoint(said) and not is_a_delay:
        return None
    seconds = length(in_digits(tuple(word for word in said if word not in (*ways, "for"))))
    is_earlier = not {"forward", "earlier", "sooner"}.isdisjoint(said)
    return -seconds if seconds and is_earlier else seconds


def _moves(words: Words) -> Iterator[Frame]:
    for at in range(2, len(words)):
        head = spelled(words[:at])
        found = _MOVES[0].fullmatch(head) or _MOVES[1].fullmatch(head)
        is_cut_short = words[at - 1] in ("back", "forward", "by")
        if not found or is_cut_short or (head.endswith("remind me") and words[-1] != "instead"):
            continue
        shift = _shift(words[at:], is_a_delay=words[0] in ("postpone", "delay", "push", "bump"))
        if shift or (when := _as_a_time(words[at:])):
            which = span(words, found, "which")
            slots: dict[str, object] = {"which": which, "report": (), "is_named": bool(which)}
            slots |= {"when": (), "shift": shift} if shift else {"when": when}
            yield Frame(FrameKind.MANAGE_REMINDERS, slots, (ReminderAction.MOVE,))
            return
