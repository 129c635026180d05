r"""The shape of one language's module.

Its strings are templates. `(a|b)` is a choice and `[a]` is optional. A word may hold a regular
expression with no brackets, such as `minuten?` or `\w+`. Write accents: they need not be typed. A
hyphen or an apostrophe is a space, and a number above one is in digits. These are the slots:

    <length> <clock> <number> <weekday> <weekdays> <date> <sun>   from the fields below
    <name>   up to three words          <who>   one word          <text>   any words
    <stem>   what a compound begins with        <end> <other>   a second clock, a second number
    <any>    any words, which are ignored
    <phrase> <means>   any words, for a phrase and for its meaning
    <quoted> a phrase in quotation marks        <lesson>   a phrase, and then its meaning
    <late>   no words, and only before a number from 5 to 23
    <twelve> no words, and only before twelve o'clock
    <marked> no words, and only before an unmistakable clock

A *gloss* is the same thing in Dobby's plainest English, with `{length}` for what `<length>` took.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

Glosses: TypeAlias = Mapping[str, str]  # By template. The first that fits is tried first.

POSITIONS = ("the first", "the second", "the third", "the fourth", "the fifth")
TEACH = "when i say “{phrase}”, {means}"
FORGET = "forget the phrase {phrase}"


@dataclass(frozen=True, kw_only=True)
class Phrasing:
    """How one language says when, answers a question, and asks for a timer or a reminder."""

    one: str  # Each form of "one", which is also an article.
    joiner: str  # "And".
    through: str  # In "Monday to Friday".
    small_words: str  # Articles and prepositions, which say nothing of which thing is meant.
    compound_ends: str  # What is parted from the end of a longer word, as "timer" is.
    after_a_weekday: str  # The same for a weekday's name, as in "Montagabend".
    in_no_name: str  # Verbs and the like, which show that some words are no timer's name.
    opener: str  # Politeness before a request, which makes a question one.
    please: str  # The same, anywhere.
    will_you: str  # The same, in a verb that the sentence needs.
    filler: str  # Words that change nothing, anywhere.
    closer: str  # The same, at the end.
    negation: str
    vague_time: str  # Words that show a time or a condition, if they are left unread.
    measure: str  # After a number, it shows that the number is no time.
    by_so_much: str  # Words beside which a bare "at 10" could be "by 10".

    units: Mapping[str, int]  # Seconds.
    amounts: Mapping[str, float]  # Before a unit, in place of a number.
    fractions: Mapping[str, float]  # After a number or its unit, as "and a half" is.
    lengths: Mapping[str, int]  # Seconds, for those that need no number.
    # Minutes to add to `<hour>` and `<minute>`, after `<less>` is taken off. With no hour, they
    # count from midnight. `<figure>` is an hour that is no article.
    clocks: Mapping[str, int]
    timetable_clock: str  # One that is written so is on the 24-hour clock.
    unmistakable_clock: str  # One that begins so needs no "at".
    suns: Glosses

    times: Glosses  # Each is one piece of a time. The longest that fits is taken.
    command_times: Glosses  # Further pieces, beside a command.
    alarm_times: Glosses  # The same for a timer, an alarm or an answer.
    reminder_times: Glosses

    # Whole sentences. For a gloss with `{when}`, the time is taken out before they are matched.
    # `{for_when}` is the same, with "for 7" in place of "at 7".
    sayings: Glosses
    answers: Glosses  # The same, while a question is open.
    i_mean: str  # Before a name that answers "which one?".
    reminders: Glosses  # With `<text>`. The gloss says who is to be reminded.
    before_a_text: str  # The "to" of "remind me to".
    that: str = ""  # The same, where the words after it would be out of order without it.
    after_a_text: str
    before_a_lone_verb: str = ""  # The "te" of "om te bellen".
    before_a_deadline: str  # A time that follows these words is part of a reminder's text.
    phrases: Glosses  # Whole sentences that teach or forget one.
    bare_forget: str  # One that counts only if its `<phrase>` is in the phrasebook.
    from_now_on: str  # It may open either.
    before_a_meaning: str  # The "then" of "when I say this, then do that".
    # Ways to put a command that people keep for later, each with a stock sentence for it.
    commands: Mapping[str, str]
    switch_on: str  # The stock sentence for "the fan for ten minutes", which has no verb.
