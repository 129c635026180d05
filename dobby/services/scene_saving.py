"""Saving a room, as it stands, as a scene in the house file."""

from dataclasses import dataclass
from typing import Any

from dobby.control import scenes
from dobby.house import rights
from dobby.house.house_file import HouseFile
from dobby.house.parsing import BadHouse
from dobby.house.scalars import as_key
from dobby.readings.latest import View
from dobby.standing.edits import Edit
from dobby.thread.batch_wording import some
from dobby.understanding.device_search import names_in
from dobby.understanding.english.words import Sentence
from dobby.understanding.intents import SaveScene
from dobby.understanding.parsers import grammar
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.text import folded
from dobby.wording import say, sentences, the


@dataclass(frozen=True)
class NameTaken:
    """A scene has this name already, and the asker has not yet agreed to replace it."""

    name: str


@dataclass(frozen=True, kw_only=True)
class SceneSaver:
    """Writes a room's present state to the house file."""

    house_file: HouseFile

    async def save(self, asked: SaveScene, asker: Asker, view: View) -> Edit | NameTaken | Refusal:
        house = self.house_file.house
        if refusal := self._objection(asked, asker, view):
            return refusal
        room = the(view.house.all_rooms[asked.room].name)
        steps, left_out = scenes.as_it_stands(view, asked.room)
        if not steps:
            return Refusal(say("There is nothing in {room} that a scene could set.", room=room))
        keys = {
            folded(name): key
            for key, scene in house.scenes.items()
            for name in (key, scene.name, *scene.aliases)
        }
        if (key := keys.get(folded(asked.name))) and not asked.replacing:
            return NameTaken(house.scenes[key].name)
        name = house.scenes[key].name if key else asked.name
        follows_from_its_id = name == (key or as_key(name)).replace("_", " ")
        entry = {"name": None if follows_from_its_id else name, "steps": steps}
        if refusal := await self._write({key or asked.name: entry}, asker):
            return refusal
        devices = [step["device"] for step in steps]
        saved = say(
            "Saved {room} as {scene}, with {devices}.",
            room=room,
            scene=asked.name,
            devices=some(view.house, devices),
        )
        if left_out:
            saved = sentences(
                saved, say("I left out {devices}.", devices=some(view.house, left_out))
            )
        return Edit(saved, (*devices, *left_out))

    def _objection(self, asked: SaveScene, asker: Asker, view: View) -> Refusal | None:
        if not rights.may_decide_for_the_family(asker, self.house_file.house):
            return Refusal(say("Only an adult of the house can save a scene. Ask one."))
        if asked.room not in view.house.all_rooms:
            return Refusal(say("That room is no longer in the house file."))
        words = Sentence.of(asked.name).words
        if names_in(view).is_a_name(words) or any(grammar.PLAIN.matches(words)):
            return Refusal(
                say("“{name}” already means something here. Choose another name.", name=asked.name)
            )
        return None

    async def _write(self, entries: dict[str, Any], asker: Asker) -> Refusal | None:
        try:
            await self.house_file.edit({"scenes": entries})
        except BadHouse as bad:
            return Refusal(say("I couldn't save that: {why}.", why=bad.mistakes[0].why))
        except Failure as failure:
            if rights.is_an_owner(asker.person, self.house_file.house):
                return Refusal(failure.message)
            return Refusal(say("I couldn't save that. Ask an owner to look at the house file."))
        return None
