"""The politeness and the hesitation around a sentence, which change nothing in it."""

import re
from itertools import pairwise

GERUNDS = {
    f"{stem}ing": verb
    for verb, stem in (
        *((it, it) for it in ("turn", "switch", "open", "lock", "start", "lower", "play", "add")),
        *((it, it[:-1]) for it in ("close", "pause", "raise", "mute", "make", "change")),
        *((it, it[:-1]) for it in ("increase", "decrease", "reduce", "prepare", "activate")),
        *((it, it) for it in ("brighten", "brew", "vacuum", "hoover", "clean", "bump", "bring")),
        *((it, it + it[-1]) for it in ("set", "shut", "dim", "put", "stop", "skip")),
    )
}
_FILLERS = frozenset({"please", "um", "umm", "uh", "er", "erm", "just", "kindly", "quickly"})
_LOOSE = frozenset({"like", "about", "around", "roughly", "way"})
_A_MOMENT = (("a", "sec"), ("a", "second"), ("a", "moment"), ("a", "mo"))  # Not a length.
_AT_A_LEVEL = re.compile(r"(set|put) ((?!on |to )\w+ )+at [3-9]\d")  # No hour is so high.
_WANTING = (
    r"(can|could|may) (i|we) (have|get)|lets have|give (me|us)"
    r"|(i|we) (want|need|would like|would love)(?! (you )?to )"
)
_AT_LEISURE = "when you (get|have) a (chance|sec|second|minute|moment)"
_OPENINGS = re.compile(
    rf"((?P<wanting>{_WANTING}) |{_AT_LEISURE} |"
    r"(hey|hi|hello|yo|ok|okay|alright|oh|ah|hmm|ugh|brr+|oops|well|so|actually|dobby|now|quick"
    r"|thanks|lets|go ahead and|you can|(it is |its )?time to) |"
    r"(?P<request>(can|could|would|will) (you guys|you|yall|we|someone|somebody)( possibly| maybe)?"
    rf"|((would|do) you )?mind(?= \w+ing )|how about(?= ({'|'.join(GERUNDS)}) )"
    r"|do (me|us) a favou?r( and)?|be (a dear|a love|so kind as to)( and)?|why dont you"
    r"|(i|we) (want|need|would like|would love)( you)? to|(is it|would it be) possible to"
    r"|would you be able to|(do you think|(is there )?any chance) you (can|could)"
    r"|(it would be (great|nice)|i would (appreciate|love) it|i (was wondering|wonder))"
    r" if you (could|might|would)) )*"
)
_CLOSINGS = re.compile(
    r"( (thanks( a lot| so much)?|thank you( very much| so much)?|cheers|ta|mate|buddy|for (me|us"
    r"|now)"
    r"|right (now|away)|straight away|immediately|asap|(?<!from )now|real quick|dobby"
    rf"|{_AT_LEISURE}|(?P<request>(would|will|could|can) you|if you (can|could|would|dont mind"
    r"|wouldnt mind))))*$"
)
# A verb that holds its own object.
_IDIOMS = {
    re.compile(pattern): tuple(meant.split())
    for pattern, meant in {
        r"boil(?= the kettle )": "start",
        r"low(?= (the|my|our) )": "lower",
        r"water(?= (the|my|our) )": "start watering",
        r"(make|brew) (me |us )?(a |some |the )?(cup of |pot of )?(?=coffee $)": "start",
    }.items()
}


def plainly(typed: tuple[str, ...]) -> tuple[tuple[str, ...], bool, bool]:
    """What is left, whether it opened as a request, and whether any of it was put as one."""
    words = typed[:-3] if typed[-3:] == ("if", "you", "please") else typed
    words = tuple(word for word in words if word not in _FILLERS)
    words = _without_right_before_now(words) if "right" in words else words
    words = _without_back(words) if "back" in words else words
    words = words if _LOOSE.isdisjoint(words) else _without_loose_talk(words)
    opening = _OPENINGS.match(" ".join(words) + " ")
    assert opening  # Both match nothing at all, if need be.
    rest = words[len(opening[0].split()) :]
    closing = _CLOSINGS.search(" " + " ".join(rest))
    assert closing
    rest = rest[: len(rest) - len(closing[0].split())]
    if rest and opening[0].endswith(("mind ", "about ")):
        rest = (GERUNDS.get(rest[0], rest[0]), *rest[1:])
    if rest and opening["wanting"]:
        rest = ("get", *rest)
    if rest[-2:] in _A_MOMENT and rest[0] in ("pause", "mute", "stop") and len(rest) > 3:
        rest = rest[: -3 if rest[-3] == "for" else -2] if rest[-3] not in ("in", "after") else rest
    for pattern, meant in _IDIOMS.items():
        if idiom := pattern.match(" ".join(rest) + " "):
            rest = (*meant, *rest[len(idiom[0].split()) :])
    if rest[-2:-1] == ("at",) and _AT_A_LEVEL.fullmatch(" ".join(rest)):
        rest = (*rest[:-2], "to", rest[-1])
    opens_so = bool(opening["request"] or opening["wanting"])
    return rest, opens_so, bool(closing["request"] or "please" in typed)


def _without_loose_talk(words: tuple[str, ...]) -> tuple[str, ...]:
    """The words of "to like 20%" and "way down", less the one that adds nothing."""
    idle = {
        at
        for at, (before, word, after) in enumerate(
            zip(words, words[1:], words[2:], strict=False), 1
        )
        if (
            word == "way"
            and after in ("up", "down")
            and before not in ("the", "half", "my", "our", "part")
        )
        or (word in _LOOSE and before == "to" and (after.isdigit() or after in ("half", "halfway")))
    }
    return tuple(word for at, word in enumerate(words) if at not in idle)


def _without_right_before_now(words: tuple[str, ...]) -> tuple[str, ...]:
    """The "right now" of "an hour from right now" is part of a time, and no pleasantry."""
    return tuple(
        word for at, word in enumerate(words) if words[at - 1 : at + 2] != ("from", "right", "now")
    )


def _without_back(words: tuple[str, ...]) -> tuple[str, ...]:
    """To turn it back on is to turn it on, but "the back" is somewhere."""
    idle = {
        at
        for at, pair in enumerate(pairwise(words))
        if at and pair[0] == "back" and pair[1] in ("on", "off", "up", "down", "to")
        if words[at - 1] not in ("the", "out", "in", "cut")
    }
    return tuple(word for at, word in enumerate(words) if at not in idle)
