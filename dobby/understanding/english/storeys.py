"""Which floors are upstairs and which downstairs, by their levels or else by their names."""

import re
from collections.abc import Mapping

from dobby.understanding.english.words import Words, stem

_UP, _DOWN = (stem("upstairs"),), (stem("downstairs"),)
# Neither word means one of these, whatever its level.
_APART = re.compile(
    r"basement|cellar|keller|kelder|sous sol|outside|outdoor|exterior|garden|yard|garage"
)
_STOREY = "(?: (?:floor|level|storey|story))?"
_RANKS = [
    (re.compile(pattern), rank)
    for pattern, rank in (
        (f"(ground|main|lower|bottom|downstair){_STOREY}", 0),
        ("erdgeschoss|eg|begane grond|beneden|rez de chaussée|rdc|planta baja|piano terra", 0),
        (f"(first|1 st){_STOREY}", 1),
        (f"(second|2 nd|upper|upstair){_STOREY}", 2),
        ("obergeschoss|og|boven|eerste verdieping|étage|planta alta|primo piano", 2),
        (f"(third|3 rd|top){_STOREY}", 3),
    )
]
_NUMBERED = re.compile(r"(?:floor|level) (\d)")


def ways_to(levels: Mapping[Words, int | None]) -> dict[Words, Words]:
    """The word for each floor that has one. The lowest that is lived on is downstairs."""
    inside = {name: it for name, it in levels.items() if not _APART.search(" ".join(name))}
    has_levels = None not in inside.values() and len(set(inside.values())) > 1
    found = inside if has_levels else {name: _rank(" ".join(name)) for name in inside}
    ranks = {name: rank for name, rank in found.items() if rank is not None and rank >= 0}
    if len(set(ranks.values())) < 2:
        return {name: _UP for name, rank in ranks.items() if rank > 1 and not has_levels}
    lowest = min(ranks.values())
    return {name: _DOWN if rank == lowest < 2 else _UP for name, rank in ranks.items()}


def _rank(name: str) -> int | None:
    if numbered := _NUMBERED.fullmatch(name):
        return int(numbered[1])
    return next((rank for pattern, rank in _RANKS if pattern.fullmatch(name)), None)
