"""From "vacuum the kitchen" to the vacuum that knows that room.

Once a sentence names a room it is answered here, so that it cannot be read as "start the vacuum
that stands in the kitchen", which would clean the whole house.
"""

from collections.abc import Iterable, Sequence

from dobby.devices.vacuum import CLEAN_ROOM, area_called
from dobby.understanding.english.words import Words, bare, words_of
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import (
    BoundCommand,
    Confirm,
    FixedReply,
    Intent,
    RunCommands,
    WhichDevice,
)
from dobby.understanding.resolve.names import Closeness, Fit, Where
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.targets import closest
from dobby.understanding.tools import TOOLS
from dobby.values.reports import Report
from dobby.wording import say

_TOOL = TOOLS["vacuum_clean_room"]
_NO_ROOMS = frozenset({"floor", "floors", "carpet", "carpets", "house", "home"})
_LONGEST_NAME = 200
_Room = Sequence[str]  # Its name, and then its aliases.


def clean(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _intent(frame, request))


def _intent(frame: Frame, request: Request) -> Intent | None:
    names, said = request.house.names, frame.slots.get("vacuum")
    fits = names.fits(said, None) if said else names.these(None, Closeness.PART, None)
    vacuums = closest([it for it in fits if it.headed and it.device.type == _TOOL.kind.name])
    if not vacuums or not (rooms := _rooms(frame.slots["room"], vacuums, request)):
        return None
    view = request.house.view
    reports = {it.key: view[it.key].report for it in vacuums}
    able = {key: it for key, it in reports.items() if it is None or CLEAN_ROOM.offered(it)}
    if not able:
        return _everywhere_instead(vacuums)
    knowing = [key for key, it in able.items() if all(_known_as(room, it) for room in rooms)]
    commands = tuple(
        BoundCommand(key, _TOOL, {"room": _argument(rooms, able[key])})
        for key in knowing or list(able)[:1]  # Its own refusal says which rooms it has.
    )
    return RunCommands(commands) if len(commands) == 1 else WhichDevice(commands)


def _everywhere_instead(vacuums: list[Fit]) -> Intent:
    key, called = vacuums[0].key, vacuums[0].device.called
    if len(vacuums) > 1:
        why = say(
            "{device} cannot be sent to one room, so I did nothing. Start it to clean everywhere.",
            device=called,
        )
        return FixedReply(why, (key,))
    question = say(
        "{device} cannot be sent to one room. Shall I start it, to clean everywhere?", device=called
    )
    return Confirm(question, RunCommands((BoundCommand(key, TOOLS["vacuum_start"], {}),)))


def _known_as(room: _Room, report: Report | None) -> str | None:
    return next((name for name in room if report and area_called(name, report)), None)


def _argument(rooms: list[_Room], report: Report | None) -> str:
    return ", ".join(_known_as(room, report) or room[0] for room in rooms)[:_LONGEST_NAME]


def _rooms(words: Words, vacuums: list[Fit], request: Request) -> list[_Room]:
    """The rooms that the words name. A floor or the whole house is none: that is a plain start."""
    names, view = request.house.names, request.house.view
    if where := names.place(words, request.context.room):
        keys = () if _is_a_floor(where, request) else sorted(where.rooms)
        return [(room.name, *room.aliases) for room in (view.house.all_rooms[it] for it in keys)]
    if not bare(words):
        return []
    typed = [request.sentence.quote(bare(words))]
    is_mapped = any(_known_as(typed, view[it.key].report) for it in vacuums)
    # Part of the name of the room where a vacuum stands, as "the utility" is.
    is_its_room = _NO_ROOMS.isdisjoint(words) and any(
        it.closeness is Closeness.PLACED and it.device.type == _TOOL.kind.name
        for it in names.fits(words, None)
    )
    return [typed] if is_mapped or is_its_room else []


def _is_a_floor(where: Where, request: Request) -> bool:
    house = request.house.view.house
    floors = [it for it in map(house.floor_of, sorted(where.rooms)) if it]
    on_it = {key for key in house.all_rooms if floors and house.floor_of(key) == floors[0]}
    if where.words and len(on_it) > 1 and on_it == where.rooms:  # By any word, such as "upstairs".
        return True
    return any(
        request.house.names.spell(words_of(name)) == where.words
        for floor in floors
        for name in (floor.name, *floor.aliases)
    )
