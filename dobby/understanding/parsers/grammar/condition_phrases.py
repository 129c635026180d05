"""What a watch is to look for: "the garage is open for 10 minutes at night"."""

import re
from collections.abc import Iterator

from dobby.devices.registry import TYPES
from dobby.standing.state_check import Check
from dobby.understanding.english import time_words
from dobby.understanding.english.words import Sentence, Words
from dobby.understanding.frames import Frame, Lexicon, PartKind
from dobby.understanding.parsers.templates import Rules, Slots, Template
from dobby.understanding.work_limit import spend

NUMBER = (
    "[minus <sign=-1>] [$ <currency=$>|€ <currency=€>|£ <currency=£>] <number> [<unit:any>]"
    "|freezing <number=32> <scale=F>|<length:any>"
)
_IS = (
    "[is|are|has|have|was] [ever|still] [been|being]"
    " [left|stays|stay|stayed|staying|remains|remain|gets|get|getting|got|goes|go|going|gone"
    "|turns|turn|turned"
    "|becomes|comes|come|reads|reading|shows|switches|switched|sits|runs|arrives]"
)
_NOT = (
    "(is not|isnt|are not|arent|has not|hasnt|have not|havent|does not|doesnt|dont|do not|is no"
    " longer|not)"
)
_AMOUNT = f"({NUMBER}) [(left|remaining|to go) <reading=remaining>] [in <where:any>|<where:any>]"
_MOVES = (
    "[rises|rise|climbs|creeps|drops|drop|falls|fall|dips|draws|uses|is using|is drawing"
    "|jumps|spikes|sinks|slips|dip|climb|pulls|warms|cools] [up|down|back] [to]"
)
_MOTION = "(motion|movement|activity)"
_NOBODY = "(nobody|no one|noone)"
_SOMEONE = "(someone|somebody|anyone|anybody)"
_THERE = "[there (is|has been|was) [ever]|you (see|detect)|we have]"
_WHERE = "[[detected|seen] [in|at|on|from|by|under|near] <device>]"
_VERBS = {
    "open": "opens|(is|gets|has been|been|get) opened|opening",
    "closed": "closes|close|shuts|closing",
    "locked": "locks|lock",
    "unlocked": "unlocks|unlock",
    "wet": "leaks|leak|(detects|senses) (water|a leak)",
    "detecting motion": f"(detects|sees|senses|detected|seen) [any] {_MOTION}",
    "detecting smoke": "(detects|senses) smoke",
    "home": "back home|(gets|get|got|makes it|arrives|arrived) (in|home) [safely|safe]"
    "|(gets|comes|is) back [home]|returns [home]|arrives",
    "away": "(leaves|left) [home|the house]|(goes|heads) out",
    "offline": "[goes|go|gone|going|went|drops|dropped|becomes] (offline|off line|unavailable"
    "|unreachable|unresponsive)|disconnects|disconnect"
    "|(drops|drop|falls|fall) (out|off [the] (network|wifi|wi fi))"
    "|(drops|drop) off|(stops|stop) (responding|answering|reporting|communicating)"
    "|(loses|lose|lost|drops) [its|their] (connection|signal|wifi|wi fi|contact)",
    "online": "[comes|come|gets|goes] [back] (online|on line) [again]|reconnects"
    "|(is|becomes) (reachable|available) [again]|starts responding [again]",
    "finished": "(finishes|finish|finished|completes|has completed) [running|its (cycle|run|load"
    "|program|programme)|the (cycle|load)]|ends|stops [running]|all done|done running"
    "|(cycle|load|program|programme) [is|has] (done|over|finished|finishes|ends|ended|complete)",
    "running": "starts [running]|runs|run",
    "ringing": "rings|ring|goes|buzzes|chimes|(is|gets) (pressed|pushed|rung)",
    "charging": "starts charging|charges",
    "vibrating": "vibrates|shakes|(detects|senses) vibration|starts (vibrating|shaking)",
    "moving": "moves|starts moving",
    "not vibrating": "stops (vibrating|shaking)",
    "not charging": "stops charging",
    "not moving": "stops moving",
    "without power": "loses power",
    "reporting a problem": "(has|reports) (a problem|a fault|an error)",
    "detecting sound": "(detects|hears) [a|any] (sound|noise)",
    "detecting breaking glass": "(detects|hears) (breaking glass|glass breaking)",
    "due an update": "(has|needs) an update",
}
_ABOVE = "(above|over|(more|higher|greater|warmer|hotter) than)"
_BELOW = "(below|under|(less|lower|colder|cooler) than)"
_RANGE = f"<other_end:any> [and|to|through] {_AMOUNT}"
_A_RANGE = "[the|a] range [of|from]"
_FLAT = "(low|flat|dead|dying|nearly (flat|dead|empty)|almost (flat|dead|empty))"
_RULES: Rules[Check] = Rules(
    [
        (
            f"[<device>] ({_NOT} [stay|staying|read] (between|within|in {_A_RANGE})|{_IS} {_MOVES}"
            f" [strays|drifts] (outside [of] [{_A_RANGE}]|out of [{_A_RANGE}])|leaves {_A_RANGE})"
            f" {_RANGE}",
            Check.OUTSIDE,
        ),
        *(
            (
                f"[<device>] {_IS} {_MOVES} [either] {first} <other_end:any> or {_IS} {_MOVES}"
                f" {second} {_AMOUNT}",
                Check.OUTSIDE,
            )
            for first, second in ((_ABOVE, _BELOW), (_BELOW, _ABOVE))
        ),
        (
            f"[<device>] {_IS} [back|somewhere|anywhere] ([in] between|within|(in|within|into)"
            f" {_A_RANGE}) {_RANGE}",
            Check.BETWEEN,
        ),
        (
            f"[<device>] {_IS} {_MOVES} (above|over|past|exceeds|exceed|tops|passes|beyond"
            f"|(more|higher|greater|warmer|hotter|longer) than) {_AMOUNT}",
            Check.ABOVE,
        ),
        (
            f"[<device>] {_IS} {_MOVES} (below|under|beneath|(less|lower|colder|cooler) than)"
            f" {_AMOUNT}",
            Check.BELOW,
        ),
        (
            f"[<device>] ({_NOT} (changed|change|reported|report|updated|update|moved)|{_IS}"
            " (unchanged|the same))",
            Check.UNCHANGED,
        ),
        (
            f"{_THERE} (nothing [is recorded]|no (change|changes|reading|readings|news))"
            " (from|on|in|for) <device>",
            Check.UNCHANGED,
        ),
        (
            f"({_THERE} no ([<device>] {_MOTION} [is] [detected]|{_MOTION} {_WHERE})|{_NOBODY}"
            " (is|has been|moves|has moved|goes) (in|into) <device>"
            f"|<device> (has|sees|detects) no {_MOTION}) <meant=detecting motion>",
            Check.IS_NOT,
        ),
        (
            f"({_THERE} [any] ({_MOTION} [is] {_WHERE}|<device> {_MOTION})|(someone|somebody"
            "|anyone) (is in|enters|goes into) <device>) <meant=detecting motion>",
            Check.IS,
        ),
        (
            "[<device>] [ever] (goes off|go off|going off|sounds|trips|(is|gets) (triggered"
            "|set off)) <alarm=yes>",
            Check.IS,
        ),
        ("[<device>] [is|gets|goes|runs|is getting|is running] low <alarm=yes>", Check.IS),
        (
            f"<device> [is|are|gets|get|goes|go|runs|run|(is|are) (getting|running|going)] {_FLAT}"
            " <alarm=yes> <reading=battery>",
            Check.IS,
        ),
        (
            "<device> ((needs|need) (changing|replacing|charging)|(runs|run|is running) (out|down)"
            "|dies|die) <alarm=yes> <reading=battery>",
            Check.IS,
        ),
        (
            f"[{_THERE}|(anything|something|any device|a device) (has|gets|is on|reports)] [a|any]"
            f" {_FLAT} (battery|batteries) [anywhere] <alarm=yes> <batteries=any>"
            "|(anything|something|any device|a device) ((is|runs|gets|is running) low on battery"
            "|needs [a] new (battery|batteries)) <alarm=yes> <batteries=any>",
            Check.IS,
        ),
        (
            f"(any|a|one of (the|my|our)) (sensor|sensors|devices) (has|gets|reports) [a] {_FLAT}"
            " battery <alarm=yes> <batteries=any>",
            Check.IS,
        ),
        (
            f"<device> ((has|gets|reports) [a] {_FLAT} battery|(is|runs|gets|is running) low on"
            " battery|needs [a] new (battery|batteries)) <alarm=yes> <part=battery>",
            Check.IS,
        ),
        (
            f"[there is] {_SOMEONE} ([is] at|comes to|rings at) the [front] door <meant=ringing>"
            f"|{_SOMEONE} rings <meant=ringing>",
            Check.IS,
        ),
        (  # A zone, which must not be guessed to be home.
            "<device> ((gets|arrives|makes it) (to|at)|reaches|leaves) [the] (work|school|college"
            "|gym|office) <meant=at a place>",
            Check.IS,
        ),
        (f"{_SOMEONE} (rings|presses|pushes|is ringing) <device> <meant=ringing>", Check.IS),
        (
            "(you|we|dobby|home assistant) (lose|loses) (contact|touch|[the] connection) (with|to)"
            " <device> <meant=offline>",
            Check.IS,
        ),
        (f"<device> {_NOT} (responding|reachable) <meant=offline>", Check.IS),
        (f"{_THERE} [a|any] [water] leak {_WHERE} <meant=wet>", Check.IS),
        *(
            (f"{_THERE} [any] {it} [is] {_WHERE} <meant=detecting {it}>", Check.IS)
            for it in ("smoke", "gas", "carbon monoxide")
        ),
        (f"{_NOBODY} (opens|has opened) <device> <meant=open>", Check.IS_NOT),
        *(
            (f"{_SOMEONE} {verb} <device> <meant={meant}>", Check.IS)
            for verb, meant in (
                ("opens", "open"),
                ("unlocks", "unlocked"),
                ("locks", "locked"),
                ("(closes|shuts)", "closed"),
                ("(turns|switches) off", "off"),
                ("(turns|switches) on", "on"),
            )
        ),
        (
            f"(i|we|{_SOMEONE}) (leave|leaves|left|have left) <device> <word:any>",
            Check.IS,
        ),
        (f"{_SOMEONE} (turns|switches|puts) <device> <word:any>", Check.IS),
        (f"[<device>] {_NOT} (opened|open) <meant=open>", Check.IS_NOT),
        *(
            (f"[<device>] {_NOT} [been|get] ({verbs}) <meant={meant}>", Check.IS_NOT)
            for meant, verbs in _VERBS.items()
        ),
        *(
            (f"[<device>] [is|gets|has been|has] ({verbs}) <meant={meant}>", Check.IS)
            for meant, verbs in _VERBS.items()
        ),
        (f"[<device>] {_NOT} [been|get|come] <word:any>", Check.IS_NOT),
        (f"[<device>] {_IS} <word:any>", Check.IS),
    ]
)
_LENGTH = re.compile(
    r"(?:for |in |within |after )?(?:(?:the )?(?:last|past) |(?:more|longer) than |over |at least"
    r" |about )?(.+?)"
    r"(?: or (?:more|longer)| straight| in a row| at a time| running)?"
)
_TWO_NUMBERS = re.compile(r"(between |from )?-?[\d.]+ (and|to) -?[\d.]+( .*(?<![ap]m))?")
_BEFORE_A_RANGE = Template(f"{_IS}|{_NOT}|back|somewhere|anywhere|in|range").vocabulary - {
    "left"
} | {field.name.split("_")[-1] for kind in TYPES.values() for field in kind.fields if field.unit}
_LONGEST_TAIL, _LONGEST_WORD = 16, 3

VOCABULARY = _RULES.vocabulary


def conditions(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    return conditions_in(sentence.words, lexicon)


def conditions_in(said: Words, lexicon: Lexicon) -> Iterator[Frame]:
    for words, tail in _without_its_tail(said, {}, lexicon):
        for slots, (check, *_) in _RULES.matches(words):
            if "word" not in slots or len(slots["word"].words) <= _LONGEST_WORD:
                yield Frame(PartKind.CONDITION, {**slots, **tail, "words": words}, (check,))


def is_a_range(words: Words, at: int) -> bool:
    """Whether the words from here give two readings, and not two hours: "is between 2 and 8"."""
    said = time_words.in_digits(words[at:])
    is_bare = _TWO_NUMBERS.fullmatch(said) is not None
    return is_bare and (words[at - 1] in _BEFORE_A_RANGE or said[0] in "-0123456789")


def _without_its_tail(words: Words, tail: Slots, lexicon: Lexicon) -> Iterator[tuple[Words, Slots]]:
    """The words without their length of time and their hours, which may come in either order."""
    unmarked: list[tuple[Words, Slots]] = []
    for at in range(max(1, len(words) - _LONGEST_TAIL), len(words)):
        spend(40)
        found = _LENGTH.fullmatch(time_words.in_digits(words[at:]))
        if "lasts" not in tail and found and time_words.length(found[1]):
            shorter = words[:at], {**tail, "lasts": found[1]}
            if found.start(1):
                yield from _without_its_tail(*shorter, lexicon)
            else:  # It may be the threshold, or the end of one: "under twenty five minutes".
                unmarked.append(shorter)
        elif "hours" not in tail and not is_a_range(words, at) and lexicon.are_hours(words[at:]):
            yield from _without_its_tail(words[:at], {**tail, "hours": words[at:]}, lexicon)
    yield words, tail
    for rest, longer_tail in unmarked:
        yield from _without_its_tail(rest, longer_tail, lexicon)
