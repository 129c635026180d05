"""Names that suggest that a relay opens a door. Often nothing else shows what it is wired to."""

import re

_WAY_IN = re.compile(
    r"\b(gate|door|opener|strike|buzzer|\w*t[uü]r(öffner)?|\w*garagentor|tor|portail|puerta)"
    r"( (relay|switch|opener|trigger|release|lock|\d+))*$"
)
_MENTION = re.compile(r"\b(door|gate|garage|opener|lock|strike|buzzer|barrier)s?\b")


def says_a_way_in(name: str) -> bool:
    """Whether it names a door, a gate or what opens one. A "door light" is none of them."""
    return bool(_WAY_IN.search(_words(name)))


def mentions_a_way_in(name: str) -> bool:
    """As `says_a_way_in`, but a "door light" counts too."""
    return says_a_way_in(name) or bool(_MENTION.search(_words(name)))


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))
