"""From the frames about a scene to the scene to run, or the room to save."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from dobby.readings.latest import View
from dobby.understanding.english.words import QUOTES, Sentence, Words, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import (
    BoundCommand,
    FixedReply,
    RunCommands,
    RunScene,
    SaveScene,
    WhichDevice,
)
from dobby.understanding.resolve.names import Closeness, Names
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.tools import TOOLS
from dobby.wording import say


def scenes_by_name(view: View, names: Names) -> dict[str, str]:
    """Each scene's key, by each of its names."""
    return {
        _spelled(Sentence.of(name).words or words_of(name), names): key
        for key, scene in view.house.scenes.items()
        for name in (scene.name, *scene.aliases)
    }


def devices_run_by_name(view: View, names: Names) -> dict[str, list[str]]:
    """Home Assistant's scenes, scripts and buttons by their names, with and without their room."""
    found: dict[str, list[str]] = defaultdict(list)
    for key, device in view.house.devices.items():
        if device.kind.runs_by_name:
            room = view.house.all_rooms.get(view.house.room_key(device.room) or "")
            places = (
                [_spelled(words_of(it), names) for it in (room.name, *room.aliases)] if room else []
            )
            own = (
                _spelled(Sentence.of(it).words or words_of(it), names)
                for it in (device.name, *device.aliases)
            )
            for spelling in {it for name in own for it in _with_places(name, places)}:
                found[spelling].append(key)
    return dict(found)


def _with_places(name: str, places: list[str]) -> Iterator[str]:
    """A lighting system's scene is often named after its room, as "Kitchen Relax" is."""
    short = next((name.removeprefix(it) for it in places if name.startswith(it)), name) or name
    yield from (name, short)
    for place in places:
        yield from (place + short, short + place, f"{short}in{place}", f"{short}for{place}")


def run(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """A device's name means the device, unless the sentence plainly speaks of a scene."""
    house, frames, theirs = request.house, list(frames), []
    for frame in frames:
        words = frame.slots["scene"]
        key = house.scenes.get(name := _spelled(words, house.names))
        if key and (frame.slots.get("plainly") or not _names_something_else(words, house.names)):
            return Interpretation(RunScene(key), frame)
        if name in house.run_by_name:
            theirs.append(frame)
    found = first_bound(theirs, lambda frame: _one_of_home_assistants(frame, request))
    return found or first_bound(frames, lambda frame: _which_scene(frame, request))


def _which_scene(frame: Frame, request: Request) -> WhichDevice | FixedReply | None:
    """For "run a scene". Only Home Assistant's scenes are devices, and so can be options."""
    house = request.house.view.house
    if frame.slots["scene"] != ("a", "scene"):
        return None
    if house.scenes:
        return FixedReply(say("Which scene? Say “run” and its name."))
    keys = [key for key, device in house.devices.items() if device.type == "scene"]
    options = tuple(BoundCommand(key, TOOLS["scene_activate"], {}) for key in keys)
    return WhichDevice(options) if options else None


def _names_something_else(words: Words, names: Names) -> bool:
    exact = (it for it in names.fits(words, None) if it.closeness is Closeness.EXACT)
    return any(not it.device.kind.runs_by_name for it in exact)


def _one_of_home_assistants(frame: Frame, request: Request) -> RunCommands | WhichDevice | None:
    words, names, house = frame.slots["scene"], request.house.names, request.house.view.house
    keys = request.house.run_by_name[_spelled(words, names)]
    if not frame.slots.get("plainly") and (
        _names_something_else(words, names)
        or names.place(words, None)
        or (words == request.sentence.words and _commands_something_else(request))
    ):
        return None
    room = request.context.room
    here = [key for key in keys if room and house.room_key(house.devices[key].room) == room]
    kinds = {key: house.devices[key].kind for key in here or keys}
    commands = tuple(
        BoundCommand(key, TOOLS[f"{kind.name}_{kind.actions[0].name}"], {})
        for key, kind in kinds.items()
    )
    return RunCommands(commands) if len(commands) == 1 else WhichDevice(commands)


def _commands_something_else(request: Request) -> bool:
    """A script that is called "Kitchen lights on" must not take that sentence from the lights."""
    found = request.read(FrameKind.COMMAND)
    commands = found.intent.commands if found and isinstance(found.intent, RunCommands) else ()
    return any(not it.tool.kind.runs_by_name for it in commands)


def save(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    for frame in frames:
        words = frame.slots["room"]
        where = request.house.names.place(words, request.context.room)
        if where and len(where.rooms) == 1:
            name = request.sentence.quote(frame.slots["title"]).strip(QUOTES)
            return Interpretation(SaveScene(min(where.rooms), name), frame)
        if where or words[0] in ("this", "here"):
            one_room = say("A scene is saved from one room. Say “save the kitchen as …”.")
            return Interpretation(FixedReply(one_room), frame)
    return None


def _spelled(words: Words, names: Names) -> str:
    return "".join(names.spell(words))
