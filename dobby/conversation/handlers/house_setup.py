"""Sentences that are about the house file: saving a scene, and asking what is new."""

from dobby.control import scenes
from dobby.control.checkpoint import is_an_adult_by_hand, may_keep_house
from dobby.house.house_file import HouseFile
from dobby.house.parsing import BadHouse
from dobby.house.scalars import as_key
from dobby.proposals.bindings import Bindings
from dobby.readings.latest import View
from dobby.record.connections import RecordDown
from dobby.record.proposals import Proposal
from dobby.thread.batch_wording import some
from dobby.understanding.device_search import names_in
from dobby.understanding.english.words import Sentence
from dobby.understanding.intents import Confirm, FixedReply, SaveScene
from dobby.understanding.parsers import grammar
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.text import counted, folded, the

_MOST_SHOWN = 6


class Housekeeping:
    def __init__(self, house_file: HouseFile, bindings: Bindings) -> None:
        self._house_file = house_file
        self._bindings = bindings

    async def save(self, asked: SaveScene, asker: Asker, view: View) -> FixedReply | Confirm:
        house = self._house_file.house
        if not is_an_adult_by_hand(asker, house):
            return FixedReply("Only an adult of the house can save a scene. Ask one.")
        if asked.room not in view.house.all_rooms:
            return FixedReply("That room is no longer in the house file.")
        words = Sentence.of(asked.name).words
        if names_in(view).is_a_name(words) or any(grammar.PLAIN.matches(words)):
            return FixedReply(f"“{asked.name}” already means something here. Choose another name.")
        room = the(view.house.all_rooms[asked.room].name)
        steps, left_out = scenes.as_it_stands(view, asked.room)
        if not steps:
            return FixedReply(f"There is nothing in {room} that a scene could set.")
        named = {
            folded(name): key
            for key, it in house.scenes.items()
            for name in (key, it.name, *it.aliases)
        }
        if (key := named.get(folded(asked.name))) and not asked.replacing:
            again = SaveScene(asked.room, asked.name, replacing=True)
            return Confirm(
                f"There is a scene called {house.scenes[key].name} already. Replace it?", again
            )
        name = house.scenes[key].name if key else asked.name
        scene = {"name": name if name != (key or as_key(name)).replace("_", " ") else None}
        try:
            await self._house_file.edit({"scenes": {key or asked.name: {**scene, "steps": steps}}})
        except BadHouse as bad:
            return FixedReply(f"I couldn't save that: {bad.mistakes[0].why}.")
        except Failure as failure:
            return FixedReply(
                str(failure)
                if asker.person in house.owners
                else "I couldn't save that. Ask an owner to look at the house file."
            )
        saved = some(view.house, [step["device"] for step in steps])
        rest = f" I left out {some(view.house, left_out)}." if left_out else ""
        return FixedReply(
            f"Saved {room} as {asked.name}, with {saved}.{rest}",
            (*(it["device"] for it in steps), *left_out),
        )

    async def whats_new(self, asker: Asker) -> tuple[str, list[Proposal]]:
        if not may_keep_house(asker, self._house_file.house):
            return "Only an owner can look for new devices. Ask one.", []
        try:
            waiting = await self._bindings.propose()
        except RecordDown:
            raise
        except Failure as failure:
            return str(failure), []
        if not waiting:
            return "Home Assistant has nothing new that I could look after.", []
        more = f" Here are the first {_MOST_SHOWN}; the admin page has the rest." * (
            len(waiting) > _MOST_SHOWN
        )
        return (
            f"I have {counted(len(waiting), 'proposal')}. Nothing is added until you agree.{more}",
            waiting[:_MOST_SHOWN],
        )
