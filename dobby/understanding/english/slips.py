"""Slips of the finger in the commonest words of commands and questions, such as "ligths"."""

from collections.abc import Callable, Iterable
from string import ascii_lowercase

# "On", "off", "up" and "down" are left out, since a slip in one could be a slip for its opposite.
COMMON = frozenset({
    "the", "turn", "switch", "start", "stop", "open", "close", "lock", "pause", "resume", "change",
    "make", "increase", "decrease", "reduce", "raise", "lower", "brighten", "brighter", "dimmer",
    "louder", "quieter", "warmer", "cooler", "activate", "please", "what", "which", "light",
    "lights", "lighting", "lamp", "lamps", "blinds", "curtains", "door", "doors", "window",
    "windows", "speaker", "speakers", "vacuum", "thermostat", "heating", "socket", "coffee",
    "music", "volume", "brightness", "temperature", "humidity", "battery", "colour", "color",
    "percent", "degrees", "everything", "locked", "closed", "playing", "dim", "plug",
    "clean", "cleaner", "cleaning",
})  # fmt: skip
# Every English word that is one slip from a common one. A test holds it to the dictionary, which
# is too slow to load while somebody waits.
REAL_WORDS = frozenset({
    "activated", "activates", "arise", "batter", "batters", "batterys", "binds", "blends",
    "blighter", "blind", "blinis", "blinks", "blonds", "brightens", "brightnesss", "brighton",
    "buttery", "chance", "chang", "changed", "changer", "changes", "changs", "charge", "choler",
    "chose", "clan", "cleaned", "cleaners", "cleanings", "cleans", "cleanser", "cleansing", "clear",
    "clearer", "clearing", "cleat", "cleaver", "cleaving", "cleon", "clone", "cloned", "clos",
    "closer", "closes", "closet", "clove", "cloyed", "coaler", "coffees", "coffer", "coffey",
    "coffle", "colo", "colon", "colors", "cooker", "cooled", "coolers", "cooley", "cooper",
    "curtails", "curtain", "decease", "decreased", "decreases", "decrees", "degrease", "degree",
    "dimer", "dimmed", "dimmers", "din", "dior", "doers", "dolors", "dom", "donors", "dooms",
    "doorn", "everythings", "hating", "heading", "healing", "heaping", "hearing", "heatings",
    "heaving", "hefting", "humidify", "humiditys", "humility", "increased", "increases", "lacked",
    "lamas", "lambs", "lames", "lampas", "lams", "lapps", "laps", "lauder", "lick", "licked",
    "ligating", "lightings", "lightning", "limps", "loader", "locke", "locker", "lockes", "locket",
    "loner", "looked", "loper", "loser", "louden", "louver", "lover", "lowe", "lowed", "lowers",
    "lowery", "lowes", "lucked", "lumps", "male", "mesic", "musics", "musil", "odor", "odors",
    "parse", "pase", "paused", "pauses", "paying", "pease", "percents", "percept", "placing",
    "planing", "plating", "playings", "pleas", "pleased", "pleases", "plying", "praying", "quieted",
    "quieten", "quilter", "quitter", "raised", "raiser", "raises", "rase", "reduced", "reducer",
    "reduces", "relume", "resumed", "resumes", "rise", "smart", "sneaker", "sneakers", "snitch",
    "socked", "sockets", "spearer", "star", "stare", "stark", "starr", "stars", "starts", "stitch",
    "stoop", "stuart", "swart", "swatch", "switchs", "temperatures", "thee", "thermostats",
    "vacuums", "volumed", "volumes", "volute", "warder", "warier", "warmed", "warmers", "warner",
    "warper", "whish", "widow", "widows", "windrow", "windrows", "winnow", "winnows",
})  # fmt: skip
_NEGATIONS = frozenset({
    "no", "not", "dont", "never", "cant", "wont", "unlock", "unlocked", "unclose", "deactivate",
})  # fmt: skip
_SECURING = frozenset({"lock", "locked", "arm", "armed", "bolt"})
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_SHORTEST_WITH_ANY_SLIP, _LONGEST = 5, 12


def _swaps(word: str) -> set[str]:
    return {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}


def one_slip_from(word: str) -> set[str]:
    """Each spelling with a letter added, dropped or changed, or with two swapped."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    found = {
        start + letter + rest
        for start, end in cuts
        for letter in ("", *ascii_lowercase)
        for rest in (end, end[1:])
    }
    return (found | _swaps(word)) - {word}


def is_a_slip_for(typed: str, common: str) -> bool:
    """Of two spellings one slip apart. A short word has too many neighbours to allow any slip."""
    if typed in _swaps(common):
        return True
    if len(common) < _SHORTEST_WITH_ANY_SLIP:
        is_doubled = any(typed == common[: at + 1] + common[at:] for at in range(len(common)))
        return is_doubled or _has_the_next_key(typed, common)
    return typed[0] == common[0]


def may_be_its_opposite(typed: str, meant: str) -> bool:
    """As "undim" is of "dim". No dropped letter leads to "lock": "ulock" may be "unlock"."""
    is_reversed = typed in (f"un{meant}", f"de{meant}", f"dis{meant}", f"{meant}nt") or (
        typed[2:] == meant[2:] and {typed[:2], meant[:2]} in ({"in", "ex"}, {"in", "de"})
    )
    return (
        is_reversed
        or (typed, meant) == ("cant", "can")
        or (meant in _SECURING and len(meant) < len(typed))
    )


def changes_the_first_letter(typed: str, meant: str) -> bool:
    """Whether only their first keys differ, and are far apart, as in "holler" and "roller"."""
    return typed[1:] == meant[1:] and not _are_neighbours(typed[0], meant[0])


def _has_the_next_key(typed: str, common: str) -> bool:
    if len(typed) != len(common) or typed[0] != common[0]:
        return False
    keys = zip(typed, common, strict=True)
    return all(ours == theirs or _are_neighbours(ours, theirs) for ours, theirs in keys)


def _are_neighbours(key: str, other: str) -> bool:
    return key + other in _KEYBOARD or other + key in _KEYBOARD


def mended(words: Iterable[str], is_in_a_name: Callable[[str], bool]) -> dict[str, str]:
    """The common word for each slip. A slip is no word, and is near no other word that counts."""
    found = {}
    for word in words:
        if not 2 < len(word) <= _LONGEST or word in REAL_WORDS or word in COMMON:
            continue
        if is_in_a_name(word) or not any(_may_be_near(word, it) for it in COMMON):
            continue
        near = one_slip_from(word)
        meant = [it for it in near & COMMON if is_a_slip_for(word, it)]
        if len(meant) != 1 or not _NEGATIONS.isdisjoint(near):
            continue
        if not any(it in COMMON or is_in_a_name(it) for it in near - {meant[0]}):
            found[word] = meant[0]
    return found


def _may_be_near(word: str, other: str) -> bool:
    return abs(len(word) - len(other)) < 2 and len(set(word) ^ set(other)) < 3
