"""Which devices the "except" of a command or a question leaves out."""

from collections.abc import Callable, Set

from dobby.understanding.resolve.device_words import NOUNS
from dobby.understanding.resolve.names import Fit, Names
from dobby.understanding.resolve.targets import Extent, Reach, Target, closest, plainest
from dobby.understanding.work_limit import spend


def spared_devices(
    extent: Extent, parts: list[Target], is_able: Callable[[Fit], bool], names: Names
) -> frozenset[str] | None:
    """The devices of `parts` to leave alone. None if any exception is none of them.

    An exception is read among those devices only: of the fans, "Robin's" is not Robin.
    """
    if not extent.exceptions:
        return frozenset()
    fits = [fit for part in parts for fit in (*part.fits, *part.in_place)]
    spend(len(fits) * (1 + len(extent.exceptions)))
    among = {it.key: it for it in fits if is_able(it)}
    each = [_excepted(it, among.keys(), names) for it in extent.exceptions]
    if not all(each):
        return None
    spared = frozenset[str]().union(*each)
    is_of_lights = all(among[key].device.kind.stands_for_room for key in spared)
    if is_of_lights and all(it.is_bare for it in parts):  # "All but the hall lights".
        spared |= {key for key, it in among.items() if not it.device.kind.stands_for_room}
    return spared


def _excepted(target: Target, among: Set[str], names: Names) -> set[str]:
    """Where an exception could mean several, all are left alone."""
    fits = [fit for fit in target.fits if fit.key in among and target.reach is not Reach.IT]
    if not NOUNS.isdisjoint(names.spell(target.words)):
        fits = closest(fits) if target.reach is Reach.ONE else plainest(fits)
    elif target.words:  # "Robin's" is more than the device that has that very name.
        fits += names.fits(target.words, None) if not target.is_placed else []
    return {fit.key for fit in (*fits, *target.in_place) if fit.key in among}
