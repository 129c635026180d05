"""An announcement that is given as values, by the page or the API, and not as a sentence."""

from typing import Annotated

from pydantic import Field, StrictBool

from dobby.control.dispatcher import CommandList
from dobby.devices.declaration import Arguments
from dobby.devices.speech import ANNOUNCE, SpokenText
from dobby.readings.latest import View
from dobby.readings.speakers import NO_SPEAKER, able_to_speak, speakers_for
from dobby.services.command_lists import command_list_for
from dobby.understanding.intents import BoundCommand, RunCommands
from dobby.understanding.tools import TOOLS
from dobby.values.failures import BadInput
from dobby.values.text import Text, scrub
from dobby.wording import say

_Names = Annotated[tuple[Text, ...], Field(min_length=1, max_length=100)]


class AnnouncementDraft(Arguments):
    """What to say, and where. With neither `rooms` nor `devices`, it is said everywhere."""

    message: SpokenText
    rooms: _Names | None = None
    devices: _Names | None = None
    anyway: StrictBool = False  # Even in quiet hours.


def announcing(draft: AnnouncementDraft, view: View) -> CommandList:
    """A command for each device that is to speak, or `BadInput` for a place with none."""
    if not (able := able_to_speak(view)):
        raise BadInput(NO_SPEAKER)
    if unable := [key for key in draft.devices or () if key not in able]:
        why = say("There is no speaker or satellite with the id “{id}”.", id=scrub(unable[0], 64))
        raise BadInput(why)
    in_places = [key for room in draft.rooms or () for key in _speakers_in(room, view)]
    if draft.rooms is None and draft.devices is None:
        in_places = speakers_for(view)
    devices = view.house.devices
    reached = (key for key in in_places if devices[key].is_reached_by_all)
    keys = dict.fromkeys((*(draft.devices or ()), *reached))
    arguments = {"message": draft.message} | ({"anyway": True} if draft.anyway else {})
    run = RunCommands(
        tuple(BoundCommand(it, TOOLS[f"{devices[it].type}_{ANNOUNCE}"], arguments) for it in keys),
        unmarked=tuple(key for key in dict.fromkeys(in_places) if key not in keys),
    )
    return command_list_for(run, view, view.house)


def _speakers_in(room: str, view: View) -> list[str]:
    key = view.house.room_key(room)
    if not (speakers := speakers_for(view, [key]) if key else []):
        raise BadInput(say("I have no speaker in “{room}”.", room=scrub(room, 64)))
    return speakers
