"""Other words for what a household has named. A name that is really in use always comes first."""

from collections.abc import Collection, Iterable

from dobby.understanding.english.words import Words, stem

_ALIKE = [
    [tuple(map(stem, name.split())) for name in names.split("|")]
    for names in (
        "living room|lounge|sitting room|front room",
        "hall|hallway",
        "bathroom|washroom|wash room|restroom",
        "study|office",
        "utility room|laundry room",
        "basement|cellar",
        "outside|outdoor",
        "backyard|back yard|back garden",
        "ground floor|downstairs|main floor",
        "upstairs|upper floor|top floor",
        "main light|big light|ceiling light|overhead light",
        "coffee maker|coffee machine|coffee pot|espresso machine",
        "shopping list|grocery list",
        "christmas|xmas",
        "bedside|nightstand",
        "sprinkler|irrigation",
        "entrance|entryway|entry|foyer",
        "toilet|loo|wc|cloakroom|powder room",
        "driveway|drive",
        "patio|terrace",
        "sofa|couch",
        "spot|spotlight|downlight",
        "lightstrip|light strip|led strip|strip light",
        "wled|led strip",
        "extractor|exhaust",
        "skylight|roof window|rooflight|velux",
        "washer|washing machine",
        "tumble dryer|dryer|drier",
        "fridge|refrigerator",
        "trash|garbage|rubbish|bin",
        "porch|front porch",
        "veranda|verandah",
        "spare room|guest room|spare bedroom|guest bedroom",
        "slider|sliding door",
        "theatre|theater",
        "centre|center",
        "mum|mom",
        "left|l",
        "right|r",
        "towel rail|towel radiator|towel warmer",
        "blackout|block out",
        "ps 5|playstation 5",
        "ps 4|playstation 4",
    )
]
_WHOLE = {("heat",): ("heating",), ("heating",): ("heat",)}  # A heat pump is no heating pump.
_GROUNDS = frozenset({"lawn", "garden", "grass", "plant", "flower", "yard", "backyard"})
SPRINKLER_MAKES = frozenset({
    "rachio", "rainbird", "hydrawise", "rainmachine", "opensprinkler", "bhyve",
})  # fmt: skip
_WATERERS = SPRINKLER_MAKES | {"sprinkler", "irrigation", "hose", "drip", "watering"}


def others(names: Iterable[Words], taken: Collection[Words]) -> set[Words]:
    found = set[Words]()
    for name in names:
        found |= {_WHOLE[name]} if name in _WHOLE else set()
        for alike, part in ((each, it) for each in _ALIKE for it in each if it[0] in name):
            at = name.index(part[0])
            if name[at : at + len(part)] == part:
                found |= {(*name[:at], *other, *name[at + len(part) :]) for other in alike}
    return {name for name in found if name not in taken}


def watered(kind: str, own: Collection[str]) -> frozenset[str]:
    """What it may be told to water, if it waters. The mains and the gas are valves too."""
    is_out = kind == "valve" and not _GROUNDS.isdisjoint(own) and "gas" not in own
    is_named = kind in ("valve", "switch") and not _WATERERS.isdisjoint(own)
    return _GROUNDS if is_out or is_named else frozenset()
