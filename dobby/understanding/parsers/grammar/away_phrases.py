"""Sentences that say that the household is away, or back."""

from collections.abc import Iterator
from itertools import pairwise

from dobby.understanding.english.words import Sentence, Words, words_of
from dobby.understanding.frames import Frame, FrameKind, Lexicon
from dobby.understanding.intents import StandingAction
from dobby.understanding.parsers.templates import Rules

_NOTE = "[fyi|heads up|note [that]|remember [that]|so you know|by the way|btw|letting you know]"
_WE = (
    "(we are|were|we re|we will be|we ll be|we shall be|we|(we are|were) going to be"
    "|(everyone|everybody|the [whole] family) (is|are|will be)|everyones|everybodys) [all|both]"
)
_I = "(i am|i will be|ill be|i am going to be) <unsure=yes>"
_A_TRIP = "[a|our] (holiday|holidays|vacation|vacay|hols|trip|road trip|cruise|break)"
_AWAY = (
    "[going|heading|headed|off|leaving|driving|flying] (away [from home]|out of (town|the country)"
    f"|abroad|[away] on {_A_TRIP}|travelling|traveling|camping|skiing)"
    "|gone|(leaving|leave|go away|fly out) [town]"
    "|not [at] home|not here|not around|(out|off) <unsure=yes>"
)
# These may be about an evening out, or be only talk.
_ELSEWHERE = (
    "((going|heading|headed|off|driving|flying) to|visiting|staying (at|with|in)|[away] (in|at))"
    " <place:any> <unsure=yes>"
)
_EMPTY = (
    "the (house|place|flat|apartment) (is|will be|is going to be) (empty|unoccupied)"
    "|(nobody|no one|noone) (is|will be|is going to be) ([at] home|here|in [the house]|around)"
    "|(nobodys|no ones) [at] home|we (wont be|will not be|arent) ([at] home|here|around|back)"
    "|(we are|were) not back"
)
_MODE = "[the] (vacation|holiday|away|travel) mode"
_SCHEDULES = (
    "((everything|every (schedule|routine)|all [of] [the|our|my] (schedules|routines)) <every=yes>"
    "|things|[the|our|my] (schedules|routines|routine)|[all] [the|our|my] usual (schedules|routines"
    "|routine))"
)
_SO_PAUSE = (
    f"[[so|and] [please|can you|could you] ((pause|hold|suspend|stop|skip) {_SCHEDULES}"
    f"|put {_SCHEDULES} on hold) [until then|till then]]"
)
_BACK = "(back [home|again|from <place:any>]|home (again|early|from <place:any>)) [early|already]"
_RULES: Rules[StandingAction] = Rules(
    [
        (f"{_NOTE} ({_WE}|{_I}) ({_AWAY}) [<when:any>] {_SO_PAUSE}", StandingAction.AWAY),
        (f"{_NOTE} {_WE} {_ELSEWHERE} <when:any> {_SO_PAUSE}", StandingAction.AWAY),
        (f"{_NOTE} ({_EMPTY}) <when:any> {_SO_PAUSE}", StandingAction.AWAY),
        (f"<when:any> {_WE} ({_AWAY}) {_SO_PAUSE}", StandingAction.AWAY),
        (f"[be|going] (away|on {_A_TRIP}|out of town) <when:any> {_SO_PAUSE}", StandingAction.AWAY),
        (f"{_NOTE} {_WE} [coming] (back|home) <end:any> <unsure=yes>", StandingAction.AWAY),
        (
            f"(pause|hold|suspend) {_SCHEDULES} [while|because|as|since]"
            f" {_WE} ({_AWAY}) [<when:any>]",
            StandingAction.AWAY,
        ),
        (
            f"[set|start|enable|activate|(turn|switch|put) on|go into|put the house (in|into|on)]"
            f" {_MODE} [on] [<when:any>]|(turn|switch) {_MODE} on [<when:any>]"
            "|(mark|set|put) (us|the house) [down] [as|to] away [<when:any>]",
            StandingAction.AWAY,
        ),
        (
            f"{_NOTE} ((we are|were|we re|i am <shy=yes>|everyone is|everybody is) [all]"
            "|we (got|came)"
            f"|we have (got|come)) {_BACK} [[so] (resume|restart|unpause) (everything|[all] [the]"
            " schedules)]|back (from <place:any>|home early)|we have returned"
            "|(we are|were) [all] home <shy=yes>"
            "|(we are|were) (not|no longer) [going] away [anymore|any more|after all]"
            f"|(end|stop|cancel|disable|exit|leave|(turn|switch) off) {_MODE}"
            f"|[turn|switch] {_MODE} off"
            "|(the|our) (trip|holiday|vacation) (is|was|got) (off|over|cancelled|canceled)",
            StandingAction.BACK,
        ),
        (
            f"are we [still] [down as|marked [as]|set (to|as)] (away|on {_A_TRIP})"
            f"|is {_MODE} [still] (on|off|set|active)|when does {_MODE} (end|start)"
            "|when (are we|do we (get|come)) (back|home)|(when|how long) are we away [for|until]",
            StandingAction.LIST,
        ),
    ]
)
_SIGNS = frozenset({
    "we", "were", "well", "everyone", "everybody", "everyones", "everybodys", "family", "away",
    "back", "empty", "unoccupied", "nobody", "nobodys", "noone", "no", "mode", "holiday",
    "holidays", "vacation", "trip", "town", "abroad", "gone", "travelling", "traveling", "home",
})  # fmt: skip
_LONGEST_PLACE = 4


def _with_its_back(sentence: Sentence) -> Words:
    """In "back on Sunday", "back" is no idle word, as it is in "turn it back on"."""
    typed: Words = words_of(sentence.text)
    if ("back", "on") not in pairwise(typed):
        return sentence.words
    kept = (word for before, word in pairwise(("", *typed)) if (before, word) != ("back", "on"))
    return sentence.with_words(tuple(kept)).plain().words


def absences(sentence: Sentence, _lexicon: Lexicon) -> Iterator[Frame]:
    if _SIGNS.isdisjoint(sentence.words):
        return
    for slots, (action, *_) in _RULES.matches(_with_its_back(sentence)):
        if "place" not in slots or len(slots["place"].words) <= _LONGEST_PLACE:
            yield Frame(FrameKind.ABSENCE, slots, (action,))
