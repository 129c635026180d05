"""Sentences that set a reminder. Its words are somebody's own, so they are kept as typed.

A sentence is cut at its *cue*, such as "remind Robin". The time may stand before the cue, straight
after it or at the very end, and in more than one of those places.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

from dobby.understanding.english.date_phrases import with_a_last_day
from dobby.understanding.english.politeness import plainly
from dobby.understanding.english.reminder_times import ReminderTime, reminder_time_of
from dobby.understanding.english.slips import one_slip_from
from dobby.understanding.english.time_phrases import undashed
from dobby.understanding.english.time_words import PARTS_OF_DAY, NoSuchDate, in_digits, length
from dobby.understanding.english.words import (
    ARTICLES,
    QUOTES,
    Sentence,
    Words,
    pauses_after,
    words_of,
)
from dobby.understanding.frames import Frame, FrameKind, Lexicon

_REAL_WORDS = frozenset({
    "remind", "reminds", "reminded", "reminder", "reminders", "rewind", "remand", "remint",
    "rewinder", "rewinders", "remainder", "remainders",
})  # fmt: skip
_SLIPS = {
    slip: word
    for word in ("reminders", "reminder", "remind")
    for slip in one_slip_from(word) - _REAL_WORDS
}
_ANY_DAY = date(2000, 1, 1)  # Whether words are a time does not depend on the date.
_LONGEST_TIME, _LONGEST_LEAD, _MOST_WORDS = 14, 5, 90
_ONE = r"(?:(?:the|my|our|all the|both) (?!\d)\w+|(?:all|both) of us|us (?:all|both)|\w+)"
_WHO = rf"(?P<who>{_ONE}(?: and {_ONE})*)"
_MAKE = (
    r"(?:(?:set|add|create|make|put|schedule|setup|leave|save|pop|stick|need|want|get|have|do|send"
    r"|give)(?: up| in| on)?(?: (?P<who>(?!an? |the |new )\w+)(?= an? ))? )"
)
_NUDGE = r"(?:nudge|nag|ping|poke|prod|prompt|bug|buzz|alert|notify|tell|text|message|ask)"
_FORGETS = r"(?:dont|doesnt|do not|does not|wont) forget|remembers?"
_ANOTHER = r"(?!(?:i|we|you|it|this|that|really|also|just|still) )\w+"
_SEVERAL = r"the \w+|\w+ and (?!i |we )\w+"
_COULD_USE = r"would like|could (?:do with|use)|(?:will|is going to) need|should (?:get|have)"
_A_REMINDER = r"(?:a|another) (?:(?:quick|little) )?reminder"
# Each cue, and whether it is the word for a reminder. Any other counts only with a time.
_CUES = [
    (re.compile(rf"(?:^| )(?:{cue})(?= |$)"), is_plain)
    for cue, is_plain in (
        (rf"(?:(?:remember|dont forget|be sure|make sure) to )?remind {_WHO}", True),
        (
            rf"{_MAKE}?(?:(?:a|an|another|the) )?(?:(?:new|quick|little|recurring|repeating) )?"
            r"(?P<time>(?:(?:dai|night|week|month|year)ly|weekday|\d+(?: : \d+)? [a-z]+) )?"
            r"reminder(?: set| up| (?:on|in)(?= for | at | to | about ))?(?: :)?",
            True,
        ),
        (r"(?P<who>\w+) (?:needs?|wants?|would like) (?:reminding|to be reminded)", True),
        (rf"(?P<who>{_ANOTHER}) (?:needs|wants|{_COULD_USE}) {_A_REMINDER}", True),
        (rf"(?P<who>{_SEVERAL}) (?:both |all )?(?:need|want|{_COULD_USE}) {_A_REMINDER}", True),
        (r"(?:be|get) reminded", True),
        (rf"(?:dont|do not|never) let {_WHO} forget", True),
        (rf"(?:make sure|be sure|ensure|see)(?: that)? {_WHO} (?:{_FORGETS})", True),
        (rf"help {_WHO} (?:to )?remember|jog (?:my|our) memory", True),
        (rf"(?:give|send|drop) {_WHO} an? (?:nudge|poke|prod|ping|shout|buzz|heads up)", False),
        (
            rf"{_NUDGE} {_WHO}",
            False,
        ),
    )
]
_NOTE_TO_SELF = re.compile(
    r"(?:^| )(?:remember|(?:dont|do not|mustnt|must not|cant) forget|note to self(?: :)?)(?= |$)"
)
_TELL_ME = r"(?:(?:tell|notify|alert|text|message|ping|warn) me|let me know|report back|check)"
_IS_UNDONE = (
    r"(?:not|\w+ (?:still )?(?:doesnt|dont|hasnt|havent|isnt|didnt|wont|forgets?|ignores?|not"
    r"|(?:is|does|do|has) not|does|did|has|is done|gets done|done))"
    r"(?: (?!by |within |in |after )\w+){0,4}?"
)
_BY = r"(?P<by> (?:by|within|in|after) .+?)?"
_AND = r"(?:^| )(?:(?:and|but|then|also|please) )*"
_FOLLOW_UPS = (
    re.compile(rf"{_AND}{_TELL_ME}(?P<first> .+?)?? (?:if|unless|whether) {_IS_UNDONE}{_BY}$"),
    re.compile(rf"{_AND}if {_IS_UNDONE}{_BY}(?: then)? {_TELL_ME}$"),
)
_JOINERS = ("to", "that", "about", "of", "for", "re", "saying", "called", "titled", ":", "2", "abt")
_ASKS = frozenset({
    "what", "when", "whenever", "if", "whether", "how", "who", "where", "which", "why", "is", "are",
    "did", "does", "once", "should",
})  # fmt: skip
_IDLE = frozenset({
    "and", "also", "then", "please", "oh", "so", "can", "could", "you", "i", "we", "need", "to",
    "must", "again", "would", "will", "dobby", "thanks", "hey", "ok", "okay", "like", "want", ":",
    "just", "have", "for", "me", "a", "sorry", "right", "morning", "hi", "btw", "hiya", "heya",
    "love", "quick", "favour", "one", "more", "thing", "before", "forget", "by", "the", "way",
})  # fmt: skip
_CLOSINGS = re.compile(
    r"(?: (?:please|(?<!say )(?:thanks(?: a lot| so much)?|thank you(?: very much)?)|cheers|ta"
    r"|dobby|(?<! is )(?:ok|okay)|(?<! my )mate"
    r"|(?:would|will|could|can) you|if you (?:can|could|would|dont mind)"
    r"|(?:so|in case) (?:that )?\w+ (?:dont |doesnt )?forgets?))+$"
)
_VAGUE_TIME = re.compile(
    r"(?:(?:at|around|before|after|during)(?: \w+){1,3}?|in a (?:bit|while)|soon|some ?time)"
    r"(?= (?:to|that|about) )"
)
_EARLY = re.compile(r" (?:before(?:hand| it| that)?|early|in advance|ahead(?: of time)?)$")
_DUTY = re.compile(
    r"(?:i|we) (?:(?:really|still) )?(?:must|should|(?:need|have|have got|want)(?= to))"
)
_REFUSES = frozenset({"dont", "not", "never", "stop", "no", "didnt", "did", "why", "how"})
# With no "in the" or "every" before it, such a word ends a name, as in "the film night".
_ALSO_NOUNS = frozenset({*PARTS_OF_DAY, "weekend", "weekday", "workday"})
_BEFORE_A_NOUN = frozenset({*ARTICLES, "a", "an", "your", "his", "their"})
_PRONOUNS = frozenset({"me", "myself", "us", "everyone", "everybody"})
_NOT_A_NAME = frozenset({*_JOINERS, *_ASKS, "at", "in", "on", "every", "tomorrow", "tonight"})


class _Cut(NamedTuple):
    """The words of a time, and those that are left."""

    time: Words
    rest: Words


def spelled(words: Words) -> str:
    """The words as one string, with any slip in the word for a reminder mended."""
    return " ".join(_SLIPS.get(word, word) for word in words)


def span(words: Words, found: re.Match[str], group: str | int = 0) -> Words:
    """The words that a group matched in `spelled(words)`."""
    if isinstance(group, str) and not found.groupdict().get(group):
        return ()
    start = len(found.string[: found.start(group)].split())
    return words[start : start + len(found[group].split())]


def without_thanks(words: Words) -> Words:
    closing = _CLOSINGS.search(" " + " ".join(words))
    return words[: len(words) - len(closing[0].split())] if closing else words


def time_in(words: Words) -> ReminderTime | None:
    """An impossible date is a time too, so that the reply can say what is wrong with it."""
    try:
        return reminder_time_of(words, _ANY_DAY) if 0 < len(words) <= 2 * _LONGEST_TIME else None
    except NoSuchDate:
        return ReminderTime(crosser="")


def follow_up_in(words: Words) -> _Cut | None:
    """For "..., and tell me if she doesn't by 8": the "by 8", and what comes before the clause."""
    if not (found := next(filter(None, (it.search(" ".join(words)) for it in _FOLLOW_UPS)), None)):
        return None
    by = span(words, found, "by") or span(words, found, "first")
    by = ("in", *by[1:]) if by[:1] == ("within",) else by
    if by and not time_in(by):
        return None
    return _Cut(by, words[: len(words) - len(span(words, found))])


def reminders(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    typed = Sentence.of(undashed(sentence.text))
    words = without_thanks(words_of(typed.text))[:_MOST_WORDS]
    text = spelled(words)
    cues = [(cue.search(text), is_plain) for cue, is_plain in _CUES]
    for found, is_plain in sorted(
        ((found, is_plain) for found, is_plain in cues if found),
        key=lambda it: (not it[1], it[0].start()),
    ):
        if slots := _slots(typed, words, found, lexicon, is_plain=is_plain):
            is_cut_short = len(words) == _MOST_WORDS
            yield Frame(FrameKind.REMIND, slots | ({"text": typed.text} if is_cut_short else {}))
    note = _NOTE_TO_SELF.search(text)
    slots = _slots(typed, words, note, lexicon, is_plain=True) if note else None
    if slots and (slots["joiner"] == "to" or slots["when"]):
        yield Frame(FrameKind.REMIND, slots | {"is_loose": True})


def _slots(
    typed: Sentence, words: Words, cue: re.Match[str], lexicon: Lexicon, *, is_plain: bool
) -> dict[str, object] | None:
    start = len(cue.string[: cue.start()].split())
    before, after = words[:start], words[start + len(cue[0].split()) :]
    who, after = _people(span(words, cue, "who"), after, lexicon, is_a_noun="reminder" in cue[0])
    is_negated = not _REFUSES.isdisjoint(before[-3:]) and not pauses_after(before[-1])
    if is_negated and not _is_politeness(before):
        return None
    slots: dict[str, object] = {"who": who, "is_plain": is_plain}
    if follow_up := follow_up_in(after):
        slots["follow_up"], after = follow_up
    opening, before = _time_at_an_edge(_without_idle(before))
    adjective = span(words, cue, "time")
    if adjective and not time_in(adjective):
        adjective = ("every", "weekday") if adjective == ("weekday",) else ("in", *adjective)
    slots["early"], after = _lead(after)
    leading, after = _leading_time(after, (*opening, *adjective))
    if not after and before:  # "The dentist is at 3, remind me at 2."
        after, before, slots["is_loose"] = before, (), not leading
        after = after[len(span(after, duty)) :] if (duty := _DUTY.match(" ".join(after))) else after
    if vague := _VAGUE_TIME.match(" ".join(after)):  # Its speaker will be asked when that is.
        after = after[len(span(after, vague)) :]
    if (after and after[0] in _ASKS) or (before and before[0] in _ASKS):
        return None
    joiner = after[0] if after and after[0] in _JOINERS else ""
    if after[:2] == ("not", "to"):
        joiner = "to"
    while after and after[0] in _JOINERS:
        after = after[1:]
    when, text = _with_a_later_time(leading, after, joiner)
    is_bare = cue[0].strip() in ("reminder", "the reminder", "a reminder")
    if (is_bare and before) or not (is_plain or _is_a_nudge(cue[0], joiner, leading, when, text)):
        return None
    return slots | {
        "when": when,
        "has_two_times": _has_another_time(text, is_led=bool(leading)),
        "joiner": joiner,
        "text": " ".join(_quoted(typed, piece) for piece in text if piece),
        "left_out": typed.quote(before) if before else "",
    }


def _lead(after: Words) -> tuple[float, Words]:
    """The seconds in "an hour before the dentist at 3" or "..., 15 minutes early", and the rest."""
    for size in range(min(len(after) - 2, _LONGEST_LEAD), 1, -1):
        rest = after[size + 1 :]
        is_of_a_time = any(time_in(("at", *rest[:end])) for end in (1, 2, 3))
        if after[size] == "before" and not is_of_a_time and (early := _seconds(after[:size])):
            return early, rest
    if lead := _EARLY.search(" ".join(after)):
        rest = after[: len(after) - len(span(after, lead))]
        for size in range(min(len(rest), _LONGEST_LEAD), 1, -1):
            if early := _seconds(rest[-size:]):
                return early, rest[:-size]
    return 0, after


def _seconds(words: Words) -> float | None:
    return length(in_digits(words))


def _is_a_nudge(cue: str, joiner: str, leading: Words, when: Words, text: Sequence[Words]) -> bool:
    """Without the word for a reminder, "tell Robin to meet me at 7" is a message for now."""
    first, whole = time_in(leading), time_in(when)
    if whole is None or any(not _ASKS.isdisjoint(it[1:]) and joiner != "to" for it in text):
        return False
    if (first and first.is_exact) or whole.crosser:
        return joiner in ("to", "about", "that")
    is_a_message = cue.split()[0] in ("tell", "text", "message", "ask", "notify")
    return joiner == "to" and (not is_a_message or cue.endswith(" me"))


def _has_another_time(text: Sequence[Words], *, is_led: bool) -> bool:
    """For "at 8 am and 8 pm": whether "and" joins a time to the one that was found."""
    words = text[0]
    sizes = range(1, min(len(words), _LONGEST_TIME))
    if is_led and words[:1] == ("and",):
        rest = words[2:] if words[1:2] == ("again",) else words[1:]
        return any(time_in(rest[:size]) or time_in(("at", *rest[:size])) for size in sizes)
    if words[-1:] == ("and",) or words[-2:] == ("and", "again"):
        rest = words[: len(words) - 1 - (words[-1] == "again")]
        return any(time_in(rest[-size:]) for size in sizes)
    return False


def _quoted(typed: Sentence, words: Words) -> str:
    return " ".join(typed.quote(words).split()).strip(QUOTES + ",:")


def _people(who: Words, after: Words, lexicon: Lexicon, *, is_a_noun: bool) -> tuple[Words, Words]:
    """Who is to be reminded, and what follows them. A list of names may run on past the cue."""

    def is_a_name(word: str) -> bool:
        return word in _PRONOUNS or lexicon.is_a_person(word)

    if is_a_noun and not who and after[:1] == ("for",) and after[1:]:
        is_typed_as_one = getattr(after[1], "typed", "").istitle() and after[2:3] == ("to",)
        if is_a_name(after[1]) or (is_typed_as_one and not time_in(after[:2])):
            who, after = after[1:2], after[2:]
    if who and (who[0] in _NOT_A_NAME or time_in(who[:1])):  # "Remind at 5 to ...".
        return (), (*who, *after)
    while who and after:
        skipped = int(after[0] == "and")
        if not (after[skipped:] and is_a_name(after[skipped])):
            break
        if not (skipped or (pauses_after(who[-1]) and who[-1] not in _PRONOUNS)):
            break
        who, after = (*who, *after[: skipped + 1]), after[skipped + 1 :]
    return who, after


def _is_politeness(opening: Words) -> bool:
    is_asking_how = opening in (("how", "do", "i"), ("how", "can", "i"), ("can", "i"))
    return is_asking_how or plainly((*opening, "remind"))[0] == ("remind",)


def _without_idle(before: Words) -> Words:
    """What stands before the cue, less its politeness."""
    for end in range(len(before) + 1):
        if _is_politeness(before[end:]) or _IDLE.issuperset(before[end:]):
            if time_in(before[-2:]) and end == len(before) - 1:
                continue
            before = before[:end]
            break
    while before and before[0] in ("hey", "hi", "ok", "okay", "dobby", "please", "oh", "and", "so"):
        before = before[1:]
    return before


def _time_at_an_edge(before: Words) -> _Cut:
    """A time that opens the sentence, as in "at 5, remind me"."""
    for start in range(len(before)):
        said = before[start:]
        time = next(filter(time_in, (said, with_a_last_day(said))), None)
        if time and not _without_idle(before[:start]):
            return _Cut(time, ())
    return _Cut((), before)


def _leading_time(after: Words, known: Words) -> _Cut:
    """The time so far, with any that comes straight after the cue."""
    while after[:1] in (("please",), ("again",), ("later",)) and not time_in(after[:2]):
        after = after[1:]
    for end in range(min(len(after), _LONGEST_TIME), 0, -1):
        said = after[:end]
        ways = [said]
        if said[0] == "for":  # "A reminder for 10 minutes", or "for 7".
            ways += [(lead, *said[1:]) for lead in ("in", "at")] + [said[1:]]
        if said[0] == "in" and end == 2 and after[2:3] == ("to",):  # "In five to ...".
            ways.append((*said, "minutes"))
        for way in ways:
            if time_in((*known, *way)):
                return _Cut((*known, *way), after[end:])
    return _Cut(known, after)


def _with_a_later_time(known: Words, text: Words, joiner: str) -> tuple[Words, tuple[Words, ...]]:
    """The whole time, and the pieces of the text around any part of it that stands there."""
    so_far = time_in(known)
    is_exact = bool(so_far and so_far.is_exact)
    ends = [len(text)] if is_exact else range(len(text), 1, -1)
    for end, size in product(ends, range(_LONGEST_TIME, 0, -1)):
        said = text[end - size : end]
        if size >= end or not (whole := time_in((*known, *said))):
            continue
        # The Friday of "at 5, book a table for Friday" belongs to the table.
        is_of_the_text = said[0] == "for" and (is_exact or not whole.is_exact)
        is_of_the_text |= text[end - size - 1] in ("for", "of", "until", "till", "from", "before")
        is_of_the_text |= is_exact and joiner != "to" and not whole.recurs
        is_of_the_text |= _opens_with_a_word_of_the_text(said, text[end - size - 1])
        is_within = end < len(text)
        if not is_of_the_text and not (is_within and not (whole.is_exact and size > 1)):
            return (*known, *said), (text[: end - size], text[end:])
    return known, (text,)


def _opens_with_a_word_of_the_text(said: Words, before: str) -> bool:
    """As in "the film night at 8", "sit in the sun at 3" and "put the oven on tomorrow"."""
    if said[:2] == ("the", "sun"):
        return True
    if said[0] == "on":
        return said[1:2] in (("today",), ("tonight",), ("tomorrow",), ("this",), ("next",))
    is_a_noun = said[0] in _ALSO_NOUNS or (before in _BEFORE_A_NOUN and said[0].isalpha())
    return is_a_noun and said[0] not in ("at", "in", "every") and not pauses_after(before)
