"""A robot vacuum."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pydantic import Field as Described

from dobby.devices.actions import Words, at_work, halting, press
from dobby.devices.declaration import (
    Action,
    Arguments,
    Choice,
    DeviceType,
    Situation,
    Step,
    having,
    read_one_of,
)
from dobby.devices.fields import Field, by_english
from dobby.devices.power import power_phrases
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report, State
from dobby.values.text import folded
from dobby.wording import all_of, one_of, say, say_in, the

ACTIVITY = Field(
    "activity",
    say_in("reading", "activity"),
    lively=("cleaning", "returning"),
    heed=("error",),
    words=by_english(
        say_in("state", "cleaning"),
        say_in("state", "docked"),
        say_in("state", "idle"),
        say_in("state", "paused"),
        say_in("state", "returning"),
        say_in("state", "error"),
        say_in("state", "running"),
        say_in("state", "on"),
        say_in("on its dock", "home"),
    ),
    claims={
        **dict.fromkeys(("cleaning", "running", "on"), ("cleaning",)),
        **dict.fromkeys(("docked", "home"), ("docked",)),
    },
    asks=("where is <name>",),
)
_PAUSE, _STOP, _RETURN_HOME, _START = 4, 8, 16, 8192
CLEANS_ROOMS = 16384
# An attribute that the link adds: the names of each area that the vacuum has a map of, by its id.
ROOMS = "dobby_rooms"
_HOME = "[back] (home|to [its|the|his|her|your] [charging] (dock|base|charger|station|charge))"
_CLEANING = "(vacuuming|hoovering|cleaning)"
_FLOORS = "[the|my|our] (floor|floors|carpet|carpets|[whole|entire] (house|home|apartment|flat))"


class Room(Arguments):
    """Where to clean."""

    room: Words = Described(description="A room's name, or several with commas between")


def _areas(report: Report) -> Mapping[str, Sequence[str]]:
    areas = report.attributes.get(ROOMS)
    return areas if isinstance(areas, dict) else {}


def rooms(report: Report) -> list[str]:
    return [names[0] for names in _areas(report).values()]


def area_called(name: str, report: Report) -> str | None:
    """The id of the mapped area with this name, or else with this alias."""
    areas, wanted = _areas(report).items(), folded(name)
    by_name = (area for area, names in areas if folded(names[0]) == wanted)
    by_alias = (area for area, names in areas if wanted in map(folded, names))
    return next(by_name, None) or next(by_alias, None)


def clean_room(situation: Situation[Any], asked: Room) -> Instruction | Refusal:
    report, device = situation.report, situation.name
    if not (known := rooms(report)):
        why = say(
            "{device} has no rooms yet, so I sent nothing. In Home Assistant, match its map to"
            " your areas.",
            device=device,
        )
        return Refusal(why, "hardware")
    areas: dict[str, str] = {}
    for name in [asked.room] if area_called(asked.room, report) else asked.room.split(","):
        if not (area := area_called(name.strip(), report)):
            why = say(
                "{device} has no room “{room}” on its map, so I sent nothing. Choose {rooms}.",
                device=device,
                room=name.strip(),
                rooms=one_of(known[:20]),
            )
            return Refusal(why, "hardware")
        areas[area] = _areas(report)[area][0]
    # It reports that it is cleaning and never where, so one that is at work has nothing to show.
    is_at_work = situation.state.get(ACTIVITY.name) == "cleaning"
    return Instruction(
        say(
            "Sending {device} to clean {rooms}.",
            device=device,
            rooms=all_of(map(the, areas.values())),
        ),
        Call("clean_area", {"cleaning_area_id": list(areas)}),
        Expectation({}) if is_at_work else at_work(ACTIVITY, "cleaning"),
    )


CLEAN_ROOM = Action(
    name="clean_room",
    ability=say_in("ability", "clean one room"),
    decide=clean_room,
    arguments=Room,
    offered=having(CLEANS_ROOMS),
    controls=(Choice(say_in("control", "Clean a room"), "room", rooms),),
    phrases=("send <name> to [clean] [the] <room:option>",),
    example="send {} to the {option}",
    in_words=lambda device, asked: say_in(
        "request", "send {device} to clean {room}", device=device, room=the(asked.room)
    ),
    ends_with="dock",
    minor=True,
)


def restore(state: State, fields: Collection[str]) -> list[Step]:
    actions = {"cleaning": "start", "docked": "dock", "returning": "dock", "paused": "pause"}
    action = actions.get(str(state.get(ACTIVITY.name)))
    return [(action, {})] if action and ACTIVITY.name in fields else []


TYPES = [
    DeviceType(
        name="vacuum",
        label=say_in("type of device", "vacuum"),
        plural=say_in("type of device", "vacuums"),
        icon="M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M10 9a2 2 0 1 0 4 0 2 2 0 1 0-4 0M4 15h16",
        domains=("vacuum",),
        takes_the_rest=True,
        nouns=("vacuum", "robot", "hoover", "cleaner", "roomba", "bot", "robovac", "vac"),
        fields=(ACTIVITY,),
        read=read_one_of(
            ACTIVITY.name, "cleaning", "docked", "idle", "paused", "returning", "error"
        ),
        actions=(
            press(
                "start",
                say_in("button", "Start"),
                lambda device: say("Starting {device}.", device=device),
                Call("start"),
                at_work(ACTIVITY, "cleaning"),
                ability=say_in("ability", "start cleaning"),
                tool_note="everywhere, so never for one room",
                offered=having(_START),
                phrases=(
                    *power_phrases("on", "<name>"),
                    "(run|resume) <name>",
                    f"(start|resume|continue|do the|do some) {_CLEANING} [{_FLOORS}]",
                    f"(start|run|do) [the|a] [house|floor] ({_CLEANING}|cleanup|clean up)"
                    " [cycle|process|run]",
                    f"<name> (start [{_CLEANING}]|(vacuum|hoover|clean|do) {_FLOORS})",
                    f"(start|run) <name> (to|and) (vacuum|hoover|clean) [{_FLOORS}]",
                    f"(sweep|(vacuum|hoover|clean) up) {_FLOORS}|start to (vacuum|hoover|clean)",
                    f"(vacuum|hoover|clean) {_FLOORS} (with|using) <name>",
                    f"((tell|get|ask|use|send) <name> to|(make|let|have) <name>)"
                    f" ((vacuum|hoover|clean) [{_FLOORS}]|do {_FLOORS})",
                    f"(vacuum|hoover) ({_FLOORS}|<device>)|clean ({_FLOORS}|<device>)",
                    "(send <name> out|send out <name>|(send|run) <name> (round|around))",
                    "(tell|get|ask) <name> to (start [cleaning]|clean)|start <name> cleaning",
                ),
                example="start {}",
                in_words=lambda device, _: say_in("request", "start {device}", device=device),
                ends_with="dock",
            ),
            press(
                "dock",
                say_in("button", "Dock"),
                lambda device: say("Sending {device} home.", device=device),
                Call("return_to_base"),
                at_work(ACTIVITY, "docked", "returning"),
                ability=say_in("ability", "send it back to its dock"),
                offered=having(_RETURN_HOME),
                phrases=(
                    f"[send|return|put|get] <device> {_HOME}|send <name> back",
                    f"<name> (go|return|head) {_HOME}",
                    "(dock|recall) <device>|return <name>",
                    f"(tell|get|ask) <device> to ((go|return) {_HOME}|dock|[go [and]] charge)",
                ),
                example="send {} home",
                in_words=lambda device, _: say_in("request", "send {device} home", device=device),
            ),
            halting(
                press(
                    "pause",
                    say_in("button", "Pause"),
                    lambda device: say("Pausing {device}.", device=device),
                    Call("pause"),
                    at_work(ACTIVITY, "paused", "idle", "docked"),
                    ability=say_in("ability", "pause it"),
                    offered=having(_PAUSE),
                    phrases=(f"pause (<name>|[the] {_CLEANING})",),
                    example="pause {}",
                    in_words=lambda device, _: say_in("request", "pause {device}", device=device),
                    minor=True,
                )
            ),
            halting(
                press(
                    "stop",
                    say_in("button", "Stop"),
                    lambda device: say("Stopping {device}.", device=device),
                    Call("stop"),
                    at_work(ACTIVITY, "idle", "paused", "returning", "docked"),
                    ability=say_in("ability", "stop cleaning"),
                    offered=having(_STOP),
                    phrases=(
                        *power_phrases("off", "<name>", travels=True),
                        f"stop (<name>|[the] {_CLEANING})",
                    ),
                    example="stop {}",
                    in_words=lambda device, _: say_in("request", "stop {device}", device=device),
                    minor=True,
                )
            ),
            CLEAN_ROOM,
        ),
        restore=restore,
        confirm_within=30,
    )
]
