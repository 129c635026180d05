"""The usual device of a kind: the one that "the thermostat" or "the TV" means among several."""

from dobby.readings.latest import View
from dobby.understanding.english.kinds import HALLS, MAIN_LIGHTS, RADIATORS, SHARED_ROOMS
from dobby.understanding.english.words import Words, stem
from dobby.understanding.resolve.names import Fit, Names

_VALVES = RADIATORS | {"towel", "underfloor"}
_CENTRAL = frozenset({"main", "house", "central", "upstair", "downstair"})
_OWN_ROOMS = frozenset({
    "bedroom", "bathroom", "ensuite", "nursery", "office", "study", "garage", "guest", "zimmer",
})  # fmt: skip
_COOLING = frozenset({"ac", "air", "aircon", "cooling", "cool"})
_UNITS = frozenset({"ac", "aircon", "conditioner", "split", "portable"})


def usual(fits: list[Fit], words: Words, view: View, names: Names) -> list[Fit]:
    """Those left once the lesser ones are set aside. If several are, there truly are several."""
    if len(fits) < 2 or len({fit.device.type for fit in fits}) > 1:
        return fits
    kind = fits[0].device.kind
    if kind.name == "thermostat":
        if not _COOLING.isdisjoint(words):
            fits = [fit for fit in fits if _cools(fit, view)] or fits
        is_local = "radiator" in map(stem, words)
        fits = [fit for fit in fits if serves_one_room(fit, view, names) == is_local] or fits
    elif kind.name == "tv":  # A set, before a box that is plugged into it.
        sets = [fit for fit in fits if (it := view[fit.key].report) and it.device_class == "tv"]
        rooms = {fit.room for fit in sets}
        fits = [fit for fit in fits if fit in sets or fit.room not in (*rooms, None)] or fits
    if kind.stands_for_room or kind.secures:
        return fits
    return [fit for fit in fits if words and names.is_called(fit.key, words)] or fits


def the_light_of_a_room(fits: list[Fit], words: Words, names: Names) -> list[Fit]:
    """What "the kitchen light" means where none is called that: its main light, or else all."""
    if len({fit.room for fit in fits}) != 1 or not fits[0].room:
        return []
    said = names.spell(words)
    place = tuple(word for word in said if word != "light")
    # "The front light" is not the front room's, though "Noor's light" is that of Noor's room.
    is_somebodys = MAIN_LIGHTS.isdisjoint(place) and names.place((*place, "bedroom"), None)
    if "light" not in said or (place and not (names.place(place, None) or is_somebodys)):
        return []
    lights = [fit for fit in fits if fit.device.kind.stands_for_room]
    main = [
        fit
        for fit in lights
        if not MAIN_LIGHTS.isdisjoint(named := names.words_for(fit.key)[0]) and "fan" not in named
    ]
    return main or lights


def _cools(fit: Fit, view: View) -> bool:
    report = view[fit.key].report
    return report is not None and not {"cool", "heat_cool"}.isdisjoint(report.words("hvac_modes"))


def serves_one_room(fit: Fit, view: View, names: Names) -> bool:
    """Whether it is a radiator's valve or a room's own unit, by its name, room and modes."""
    named, place = names.words_for(fit.key)
    if not _VALVES.isdisjoint(named):
        return True
    if not fit.room or not _CENTRAL.isdisjoint(named) or not HALLS.isdisjoint(place):
        return False
    room = set(map(stem, view.house.all_rooms[fit.room].name.casefold().split()))
    is_somebodys = "room" in room and SHARED_ROOMS.isdisjoint(room)
    is_in_an_own_room = is_somebodys or not _OWN_ROOMS.isdisjoint(room)
    if _cools(fit, view):
        return not _UNITS.isdisjoint(named) and "zone" not in named
    return is_in_an_own_room or named.isdisjoint(("thermostat", "zone"))
