"""Which way a sentence's words point. To the encoder, "on" and "off" are nearly the same word."""

import re
from collections.abc import Collection
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from dobby.understanding.english.words import Words, pauses_after


class Way(StrEnum):
    """A direction that a command can take."""

    ON = "on"
    OFF = "off"
    UP = "up"
    DOWN = "down"
    OPEN = "open"
    CLOSE = "close"

    @property
    def sign(self) -> int:
        return 1 if self in (Way.ON, Way.UP, Way.OPEN) else -1


_SWITCHING = r"turn\w*|switch\w*|put\w*|power\w*|flip|flick|pop|stick|bung|get|come|go|be|back"
_MUCH = (
    "bright|blinding|glaring|harsh|loud|noisy|deafening|blaring|fast|high|strong|intense|dazzling"
    "|overpowering|powerful|big"
)
_LITTLE = (
    "dark|dim|gloomy|dingy|black|quiet|soft|faint|slow|low|weak|dry|feeble|gentle|dull|murky|small"
    "|subtle|mellow|subdued|poor|insufficient"
)
_HOT = "hot|warm|boiling|roasting|sweltering|sweating|stuffy|melting|baking"
_COLD = "cold|cool|chilly|freezing|nippy|shivering|frozen"
QUALITIES = f"{_MUCH}|{_LITTLE}|{_HOT}|{_COLD}|dirty|dusty|messy"
_A_BIT = r"(a (bit|little|touch|tad|notch)|slightly|somewhat)"
# Each takes its words out of the sentence, so "shut down" is neither "shut" nor "down".
_WAYS = [
    (way, re.compile(rf"\b({pattern})\b"))
    for way, pattern in (
        (
            Way.ON,
            r"(rid of|remove|banish|end|stop|kill|enough( of)?|away( with)?) (th\w+ )?"
            r"(dark|darkness|gloom)|(darkness|gloom) (go )?away|(dirt|dust|crumbs|hair) (off|away)"
            r"|kick off|(kill|die) for|(brew|rustle|whip|knock) up(?= an? |$)",
        ),
        (
            Way.DOWN,
            r"(ease|back|lay)( \w+){0,2} off( on)?|ease (up|back)( on)?|(go )?easy on"
            rf"|(edge|(some|a bit) of( \w+){{1,3}}|{_A_BIT}) off|(off|out) {_A_BIT}"
            r"|(more )?in(to)? the background"
            rf"|(knock|dial|scale|rein)( \w+){{1,2}} (back|in)"
            rf"|cut(?=( \w+){{1,3}} ({_A_BIT}|(in |by )?half))"
            r"|cut(?= the (brightness|glare))",
        ),
        (Way.UP, r"(give|put|throw)s? (off|out) more"),
        (Way.DOWN, r"(give|put|throw)s? (off|out) less"),
        (Way.OFF, r"take( \w+){1,3} away|take away|(blow|snuff)( \w+){0,2} out|de energi[sz]e"),
        (Way.OFF, r"(shut|power)\w* (\w+ ){0,2}down|shut (\w+ ){0,3}off|shut (it )?up|shutdown"),
        (Way.ON, r"(fire|power|start|boot|wake|spin)( it| them)? up|(fire|start) .* up"),
        (Way.UP, r"(bring|turn|put|bump|crank|push|nudge|get)( \w+){0,3} light up"),
        (Way.ON, r"light( it| them)? up"),
        (Way.CLOSE, r"(close|lock|shut)( \w+){0,2} (up|down)"),
        (
            Way.OPEN,
            r"open( \w+){0,2} up|(draw|pull)( \w+){0,2} (back|apart|open)|out (of )?the way",
        ),
        (Way.DOWN, rf"less ({_MUCH}|{_HOT}|nois)\w*|cut (down|back)( on)?"),
        (Way.DOWN, r"(?<=\d )((degrees?|percent|%|°) )?off"),
        (Way.UP, rf"less ({_LITTLE}|cold|chilly)\w*|un ?dim"),
        (
            Way.DOWN,
            rf"(a bit |little |some )?more ({_LITTLE}|gently|subtly|little|less)\w*"
            r"|down|lower\w*|decreas\w+|reduc\w+|drop|lessen|less|dim(mer|med|ming)?|darke[rn]"
            r"|quiete[rn]|softe[rn]|slower|cooler|colder|diminish|minimi[sz]e|weake[rn]|fade"
            r"|gentler|fainter|duller|smaller|softly|quietly|minus|halve",
        ),
        (
            Way.UP,
            r"up|higher|rais\w+|rise|increas\w+|boost|brighte[rn]\w*|lighte[rn]|louder|faster"
            r"|warmer|hotter|stronger|strengthen|bigger|amplify|maximi[sz]e"
            r"|(?<!bit )(?<!little )(?<!any )more(?! ,)",
        ),
        (
            Way.OFF,
            r"off|(lights?|lamps?|put|turn|it|them) out(?! of)|de ?activ\w+|disabl\w+|kill|stop"
            r"|halt|block(?= (the )?power)|isolate|offline|snuff|suspend"
            r"|cut|mute|silence|pause|extinguish|disconnect|unplug|cease|quit|disengage|terminate",
        ),
        (Way.OPEN, r"open|unlock|unbolt|unlatch"),
        (Way.CLOSE, r"close|shut"),
        (
            Way.ON,
            r"(re)?activate|enable|start|begin|resume|un ?mute|unpause|initiate|illuminate|launch"
            r"|energi[sz]e|online|boot",
        ),
    )
]
_ON = re.compile(rf"^on\b|\b({_SWITCHING}) on\b|\bon( ,| in\b| for\b| again| so\b|$)")
# "The lamp is still on" says how things are, and asks for nothing.
_AS_IT_IS = re.compile(
    r"\b(left|forgot|is|are|(?<!needs )(?<!wants )its|been)( (?!to |be |turn|switch|put)\w+){0,3}?"
    r" (on|off|open|up|down)\b"
    r"|\b(is|are) (very|too|so) less\b"
    r"|\b(too|so|very|bit|quite|really|rather|pretty|is|its|are) dim\b"
    r"|\b(i am|we are|going|heading|getting|woke|wake|to get) (up|down|off)\b"
)
# After these, "the lamp is off" says how it should be.
_SEEING_TO_IT = re.compile(r"\b((see|ensure|sure)( to it)?( that)?( \w+){1,4}?) (is|are)\b")
_QUALITY = re.compile(rf"\b(?:({_MUCH})|({_LITTLE})|({_HOT})|({_COLD}))\b( enough)?")
_COMPLAINING = re.compile(
    r"\b(too|so|is|its|im|am|are|feel\w*|getting|^(a )?bit|^very|^pretty|^rather|^kind of)\b"
    r"(?!.* (nice|to|make|keep|go|put|set|turn|get) )"
)
_STRAINING = re.compile(
    r"\b(cant|can not|hardly|barely|hard to|unable to) (\w+ )?(see|hear|read)"
    r"|\b(is|are) (very|too|so) less\b|\bstrain\w* my\b"
)
# These lean one way, and give way to any word that says it outright.
_WANTING_LESS = re.compile(
    r"\b(too much|hear myself|(hurt|kill|blind)\w* (my|me)|done with|finished|lose|douse|dull"
    r"|darkness(?! (has|is|fell|falls))"
    r"|dead|gone|wasting|rest|break the|(?<=light )little|bit much"
    r"|(come|go) home|finish with|a (break|breather)|retire"
    r"|(remove|rid of)(?! (the |this )?(dirt|dust|crumbs|mess|damp|smell))"
    r"|black ?out|subdued?|hush|shush|silent|(had|is|thats|^) ?enough|to sleep|end|glare|racket)\b"
)
_WANTING_MORE = re.compile(
    r"\b(bump|crank|pump|blast|lit|run|running|working|add|extra|improve|enhance|available"
    r"|intensify|allow|flowing|some light\w*)\b"
    r"|\bget .* going\b|\b(to life|into (action|gear)|rouse|revive|awaken)\b"
)
_BY_DEGREES = re.compile(
    rf"\b({_A_BIT}|too|bump|deafening|blinding|small|big|low|high|weak|strong|faint|soft|gentle)\b"
)
_OF_HEAT = re.compile(r"\b(warmer|hotter|cooler|colder|(warm|heat|cool)( \w+){0,2} (up|down))\b")


class Direction(NamedTuple):
    """What a sentence's words ask for."""

    ways: frozenset[Way]  # Those that it says outright.
    sign: int  # With none: 1 if it wants more of something, and -1 if less.
    is_of_heat: bool  # It is warmth that is wanted, or not, and more of a fan gives less of that.
    is_by_degrees: bool = False  # It asks for a step, and not for all or nothing.

    @property
    def is_given(self) -> bool:
        return bool(self.ways or self.sign)

    def allows(self, way: Way | None, own: Collection[Way], *, cools: bool = False) -> bool:
        """Whether an action that goes this way could be meant, on a type that has `own` ways."""
        flip = -1 if cools and self.is_of_heat else 1
        if len({it.sign for it in self.ways}) > 1:
            return False
        if way is None:
            return self.ways.isdisjoint((Way.OFF, Way.CLOSE))
        if not self.ways or flip < 0:
            sign = next((it.sign for it in self.ways), self.sign)
            return way.sign * sign * flip >= 0
        if exact := self.ways.intersection(own):
            return (
                way in exact
                or (way is Way.OPEN and Way.UP in exact)
                or (way is Way.CLOSE and Way.DOWN in exact)
            )
        return all(it.sign == way.sign for it in self.ways)


def direction_of(words: Words) -> Direction:
    return _direction(" ".join(f"{it} ," if pauses_after(it) else it for it in words))


@lru_cache(maxsize=8)  # Each meaning asks this of the sentence in hand.
def _direction(text: str) -> Direction:
    found = _pointing(_SEEING_TO_IT.sub(r"\1 be", text))
    is_a_step = found.ways and found.ways <= {Way.UP, Way.DOWN} and not found.is_of_heat
    is_a_matter_of_degree = not found.ways and found.sign and _BY_DEGREES.search(text)
    return found._replace(is_by_degrees=bool(is_a_step or is_a_matter_of_degree))


def _pointing(text: str) -> Direction:
    stated = _AS_IT_IS.search(text)
    rest, ways = _AS_IT_IS.sub("_", text), set[Way]()
    for way, pattern in _WAYS:
        rest, found = pattern.subn("_", rest)
        ways |= {way} if found else set()
    is_stopped = bool(ways) and not re.search(rf"\b({_SWITCHING}) on\b|_ on ,?$", rest)
    if _ON.search(rest) and not is_stopped:
        ways.add(Way.ON)
    if ways:
        is_of_heat = bool(_OF_HEAT.search(text)) and ways <= {Way.UP, Way.DOWN}
        return Direction(frozenset(ways), 0, is_of_heat)
    if quality := _QUALITY.search(text):
        sign = 1 if quality[1] or quality[3] else -1
        before = text[: quality.start()].rpartition(",")[2]
        is_a_complaint = (
            _COMPLAINING.search(before)
            or (quality[0].endswith(("ing", "chilly", "stuffy", "gloomy")) and "make" not in before)
            or (not before and text.endswith("in here"))
        )
        is_a_wish = quality[5] or not is_a_complaint
        return Direction(frozenset(), sign if is_a_wish else -sign, bool(quality[3] or quality[4]))
    if _WANTING_LESS.search(text) or (stated and stated[3] in ("on", "open")):
        return Direction(frozenset(), -1, is_of_heat=False)
    is_lacking = _STRAINING.search(text) or (stated and stated[3] == "off")
    is_lacking = is_lacking or _WANTING_MORE.search(text)
    return Direction(frozenset(), 1 if is_lacking else 0, is_of_heat=False)
