"""What a device is for, where only its name says so: a plug called "Coffee maker" makes coffee."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from dobby.understanding.english.words import Words, stem, words_of
from dobby.understanding.frames import Frame, FrameKind, Source
from dobby.understanding.parsers.encoder.command_checks import (
    is_a_report,
    is_an_errand,
    may_be_a_command,
)
from dobby.understanding.parsers.encoder.directions import Way, direction_of
from dobby.understanding.parsers.encoder.meanings import Meaning, split
from dobby.understanding.parsers.encoder.mentions import Mentions

_SLANG, _SERVED = frozenset({"joe", "joes", "java"}), frozenset({"of", "o", "some", "cuppa"})


@dataclass(frozen=True)
class _Purpose:
    """Words that such a device's name may hold, and words of which the request must have one."""

    names: str
    topic: str

    def frames(self, said: Mentions) -> Iterator[Frame]:
        names, direction = self.names.split(), direction_of(said.rest)
        if set(self.topic.split()).isdisjoint(map(stem, _without_namesakes(said.words))):
            return
        if is_a_report(words_of(said.sentence.text)) or is_an_errand(said.words):
            return
        if not may_be_a_command(said.rest) or not direction.ways <= {Way.ON, Way.UP}:
            return
        if any(it.is_firm and set(names).isdisjoint(map(stem, it.words)) for it in said.devices):
            return
        for name in filter(said.lexicon.knows, names):
            means = ("switch_turn_on", "valve_open")
            yield Frame(FrameKind.COMMAND, {"device": (name,)}, means, Source.ENCODER)


def _without_namesakes(words: Words) -> Words:
    """Joe is a person and Java an island, unless it is a cup of them."""
    return tuple(
        it for before, it in pairwise(("", *words)) if it not in _SLANG or before in _SERVED
    )


def _purpose(names: str, topic: str, examples: str) -> Meaning:
    purpose = _Purpose(names, topic)
    return Meaning(f"use the {names.split(maxsplit=1)[0]}", split(examples), purpose.frames)


PURPOSES = (
    _purpose(
        "coffee espresso nespresso keurig percolator",
        "coffee espresso latte cappuccino americano mocha macchiato decaf caffeine brew joe java"
        " cafe cuppa brewing brewed roast expresso",
        """coffee | coffee time | brew a fresh pot | get a coffee going | fix me a strong coffee
        | i could murder a coffee | i am dying for some caffeine | get a mug of black coffee
        | a flat white would be lovely | whip up a mocha | pull me a shot of espresso
        | one large latte | get a cappuccino with milk | we could all do with coffee
        | start brewing | have my coffee ready | get a cup of joe | an americano with two sugars
        | run the coffee maker | i feel like drinking something with caffeine | make a decaf
        | a cup of java | brew a medium roast
        | pour me a hot coffee | cook up some filter coffee | my usual coffee""",
    ),
    _purpose(
        "kettle",
        "tea cuppa boil brew kettle",
        """i fancy a cup of tea | boil some water | make tea | time for a cuppa
        | get the water boiling | heat water for my tea""",
    ),
    _purpose(
        "sprinkler irrigation watering hose drip",
        "lawn grass garden plant flower bed watering",
        """the lawn looks thirsty | give the garden a drink | the plants need watering
        | soak the flower beds | the grass is drying out | irrigate the garden""",
    ),
    _purpose(
        "heater radiator fireplace",
        "cold chilly freezing warm warmer warmth heat",
        "i am cold | it is freezing in here | warm this room up | get some warmth in here",
    ),
    _purpose("blanket", "bed", "warm up my bed | get the bed nice and toasty | the bed is cold"),
    _purpose(
        "charger",
        "charge charging juice",
        "charge the car | top up the battery | the bike needs charging | start charging",
    ),
    _purpose(
        "purifier",
        "air smell pollen smoky dusty purify",
        "clean the air | it smells in here | freshen the air | the pollen is bad in here",
    ),
    _purpose(
        "dehumidifier", "damp humid muggy", "it is damp in here | dry this room out | so humid"
    ),
    _purpose("toaster", "toast", "make some toast | toast my bread"),
)
