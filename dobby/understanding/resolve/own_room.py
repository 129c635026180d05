"""What the speaker's own room has to say, when some words best fit a device somewhere else."""

from dobby.understanding.english.kinds import MAIN_LIGHTS, OVERHEAD
from dobby.understanding.english.words import Words
from dobby.understanding.resolve.names import Closeness, Fit, Names, Where
from dobby.understanding.resolve.targets import closest


def nearer(best: list[Fit], able: list[Fit], words: Words, room: str, names: Names) -> list[Fit]:
    """The room's own devices of that description, however well another room's is named."""
    if not _are_elsewhere(best, words, room, names):
        return []
    here = [
        it
        for it in able
        if it.room == room and it.headed and not names.fits_by_its_place(it.key, words)
    ]
    return closest(
        [it for it in here if it.closeness >= Closeness.PART or _is_overhead(words, names)]
    )


def rivals(best: list[Fit], words: Words, room: str, names: Names) -> list[Fit]:
    """The room's lights that may be "the lamp" or "the ceiling light", for all their names say."""
    if not (_are_elsewhere(best, words, room, names) and names.is_only_a_sort(words)):
        return []
    if any(it.device.type != "light" or names.is_called(it.key, words) for it in best):
        return []
    lights = [
        it for it in names.fits(("light",), Where(frozenset([room]))) if it.device.type == "light"
    ]
    if _is_overhead(words, names):
        return [it for it in lights if not names.is_surely(it.key, "lamp")]
    is_a_lamp = names.spell(words) == ("lamp",)
    return [it for it in lights if is_a_lamp and OVERHEAD.isdisjoint(names.words_for(it.key)[0])]


def _is_overhead(words: Words, names: Names) -> bool:
    said = names.spell(words)
    return said[1:] == ("light",) and said[0] in MAIN_LIGHTS


def _are_elsewhere(best: list[Fit], words: Words, room: str, names: Names) -> bool:
    return bool(best and words) and not any(
        it.room == room or names.says_where(it.key, words) for it in best
    )
