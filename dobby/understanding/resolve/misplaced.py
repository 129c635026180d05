"""A device asked for in a room that has none, where the house has just one that fits its name."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from dobby.understanding.english.words import ARTICLES, Words, pauses_after
from dobby.understanding.guesses import CONFIDENT, Candidate
from dobby.understanding.intents import Confirm, RunCommands
from dobby.understanding.parsers.encoder.mentions import Mentions
from dobby.understanding.resolve.request import Surroundings
from dobby.wording import say

_LEADS_A_PLACE = ARTICLES | {"in", "of", "at"}
_DOUBT = 0.1  # So far below a confident guess, at best.


class Placeless(NamedTuple):
    """A sentence without the one room that it named."""

    text: str
    place: Words
    types: tuple[str, ...]  # Of the devices that its one name fits.


def without_its_place(said: Mentions) -> Placeless | None:
    """None unless it names one room, and one thing of which the whole house has a single one."""
    named = [it for it in said.devices if it.is_firm]
    if len(named) != 1 or len(said.places) != 1 or not said.lexicon.is_unique(named[0].words):
        return None
    start, stop = said.places[0].start, said.places[0].stop
    while stop != named[0].start and start and said.words[start - 1] in _LEADS_A_PLACE:
        start -= 1
    kept = (*said.words[:start], *said.words[stop:])
    text = " ".join(it + "," * pauses_after(it) for it in kept)
    return Placeless(text, said.places[0].words, named[0].types)


def as_the_only_one(
    found: Iterable[Candidate], said: Placeless, house: Surroundings, room: str | None
) -> list[Candidate]:
    """The first guess, saying that its device is not there. No door stands in for another."""
    first = next(iter(found), None)
    if not first or not isinstance(intent := first.meaning.intent, RunCommands):
        return []
    devices = [house.view.house.devices[it.device] for it in intent.commands]
    if len(devices) != 1 or devices[0].kind.never or devices[0].type not in said.types:
        return []
    where = house.names.place(said.place, room)
    if not where or house.view.house.room_key(devices[0].room) in where.rooms:
        return []
    question = say("I know of none in the room that you named. Go ahead?")
    meaning = replace(first.meaning, intent=Confirm(question, intent))
    return [Candidate(meaning, min(first.confidence, CONFIDENT - _DOUBT))]
