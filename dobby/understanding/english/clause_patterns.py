"""Pieces of regular expressions that the tables of rewordings share.

They match words in lower case, with a comma at each pause.
"""

import re
from typing import TypeAlias

Table: TypeAlias = list[tuple[re.Pattern[str], str]]

START = r"(?:^|(?<=, )|(?<= and )|(?<= then ))"
END = r"(?=$|,| and | then )"
THING = r"((?:(?!and |then )[^ ,]+ ){0,5}?(?!and |then )[^ ,]+)"
SETTING = r"(?:volume|brightness|speed|temperature)"
# The words of a name, before its noun.
NAMING = r"(?:(?!(?:and|then|on|off|up|down|to|get|set|put|make|turn|change) )\w+ ){0,3}"
PLACE = r"(?: in(?: (?!and |then |to )\w+){1,3}?)?"
LIGHTS = rf"({NAMING}(?:lights?|lamps?|lighting|bulbs?){PLACE})"
# What follows "have" in an order. A question would say "has the plug come on".
MADE_TO = (
    r"(?:the|my|our) (?:(?!and |\w+s (?:in|on|at|by|of) )\w+ ){0,3}?"
    r"(?:\w*[^s ] (?:come|run)|\w+ (?:go|turn|switch|start|stop))"
    r"(?: (?:on|off|up|down|out)\b|$| the )"
)


def table(*rows: tuple[str, str]) -> Table:
    return [(re.compile(pattern), plain) for pattern, plain in rows]


def applied(rows: Table, said: str) -> str:
    """Each row is applied in turn, to what those before it have left."""
    for pattern, plain in rows:
        said = pattern.sub(plain, said)
    return said
