"""From Home Assistant's intents about devices to frames.

A slot holds a name as the house file has it, or else the resolver's own noun for a kind of device.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from dobby.devices.registry import TYPES
from dobby.understanding.english.words import Words
from dobby.understanding.frames import AREA, EXCEPT, NEVER, Frame, FrameKind
from dobby.understanding.intents import QuestionForm
from dobby.understanding.parsers.stock.house_names import HOUSE_SCENE, Named
from dobby.understanding.parsers.stock.recognizer import Match
from dobby.understanding.tools import TOOLS
from dobby.values.text import unaccented

_PLAYERS = ("speaker", "tv")
_NOUNS: Mapping[str, Words] = {
    "awning": ("awnings",),
    "blind": ("blinds",),
    "cover": ("covers",),
    "curtain": ("curtains",),
    "door": ("doors",),
    "fan": ("fans",),
    "garage": ("garage", "door"),
    "gate": ("gate",),
    "light": ("lights",),
    "lock": ("locks",),
    "person": ("persons",),
    "shade": ("blinds",),
    "shutter": ("shutters",),
    "switch": ("switches",),
    "tv": ("tv",),
    "window": ("windows",),
}
_ENTRANCES = {"garage": "garage_door", "gate": "gate", "door": "gate"}  # The type for each class.
_AT_HOME = re.compile(
    r"^(\w+ ){0,2}(zuhause|hause|daheim|maison|casa|thuis|huis|hemma|hjemme|domu|doma)$"
)
_FORMS = {
    "all": QuestionForm.ALL,
    "any": QuestionForm.ANY,
    "any_short": QuestionForm.ANY,
    "which": QuestionForm.WHICH,
    "which_person": QuestionForm.WHICH,
    "how_many": QuestionForm.COUNT,
}
# What Home Assistant's "turn on" and "turn off" are to each type that is not simply switched.
# To Home Assistant, turning a lock off unlocks it, and turning a garage door on opens it.
_ON_AND_OFF: Mapping[str, tuple[str, str]] = {
    "alarm": ("arm", NEVER),
    "button": ("press", ""),
    "garage_door": (NEVER, "close"),
    "gate": (NEVER, "close"),
    "lawn_mower": ("start", "pause"),
    "lock": ("secure", NEVER),
    "scene": ("activate", ""),
    "script": ("run", ""),
    "shade": ("open", "close"),
    "thermostat": ("set_mode", "set_mode"),
    "vacuum": ("start", "stop"),
    "valve": ("open", "close"),
}
# The same, by type and domain, in sentences that were written for another kind of thing.
_ON_AND_OFF_IF_BORROWED: Mapping[tuple[str, str], tuple[str, str]] = {
    ("contact", "cover"): ("open", "close"),
    ("garage_door", "switch"): (NEVER, NEVER),
    ("gate", "switch"): (NEVER, NEVER),
    ("lock", "cover"): (NEVER, "secure"),
    ("lock", "switch"): ("", NEVER),
}


class _Action(NamedTuple):
    """Dobby's action for an intent, and its argument for each of the intent's slots."""

    name: str
    types: tuple[str, ...]
    arguments: Mapping[str, str] = {}


_ACTIONS: Mapping[str, tuple[_Action, ...]] = {
    "DobbySetMode": (_Action("set_mode", ("thermostat",), {"mode": "mode"}),),
    "DobbyStop": (_Action("stop", ()),),
    "HassClimateSetFanMode": (_Action("set_fan", ("thermostat",), {"fan_mode": "fan"}),),
    "HassClimateSetTemperature": (
        _Action("set_temperature", ("thermostat",), {"temperature": "temperature"}),
        _Action("set_temperature", ("thermostat",), {"step": "change"}),
    ),
    "HassFanSetSpeed": (_Action("set_speed", ("fan",), {"percentage": "speed"}),),
    "HassLawnMowerDock": (_Action("dock", ("lawn_mower",)),),
    "HassLawnMowerStartMowing": (_Action("start", ("lawn_mower",)),),
    "HassLightSet": (
        _Action("set_brightness", ("light",), {"brightness": "brightness"}),
        _Action("set_brightness", ("light",), {"step": "change"}),
        _Action("set_colour", ("light",), {"color": "colour"}),
        _Action("set_warmth", ("light",), {"temperature": "warmth"}),
    ),
    "HassListAddItem": (_Action("add", ("todo",), {"item": "item"}),),
    "HassListCompleteItem": (_Action("complete", ("todo",), {"item": "item"}),),
    "HassListRemoveItem": (_Action("remove", ("todo",), {"item": "item"}),),
    "HassMediaNext": (_Action("next_track", _PLAYERS),),
    "HassMediaPause": (_Action("pause", _PLAYERS),),
    "HassMediaPlayerMute": (_Action("mute", _PLAYERS),),
    "HassMediaPlayerUnmute": (_Action("unmute", _PLAYERS),),
    "HassMediaPrevious": (_Action("previous_track", _PLAYERS),),
    "HassMediaSearchAndPlay": (_Action("play_by_name", _PLAYERS, {"search_query": "query"}),),
    "HassMediaUnpause": (_Action("play", _PLAYERS),),
    "HassSetPosition": (_Action("set_position", ("shade",), {"position": "position"}),),
    "HassSetVolume": (_Action("set_volume", _PLAYERS, {"volume_level": "volume"}),),
    "HassSetVolumeRelative": (_Action("set_volume", _PLAYERS, {"volume_step": "change"}),),
    "HassShoppingListAddItem": (_Action("add", ("todo",), {"item": "item"}),),
    "HassShoppingListCompleteItem": (_Action("complete", ("todo",), {"item": "item"}),),
    "HassVacuumReturnToBase": (_Action("dock", ("vacuum",)),),
    "HassVacuumStart": (_Action("start", ("vacuum",)),),
}


def device_frames(match: Match) -> Iterator[Frame]:
    """The likeliest first. One with unread words is put to the speaker before it is carried out."""
    match match.intent:
        case "HassTurnOff" if _kind(match) == "everything":
            yield Frame(
                FrameKind.COMMAND, _target(match) | {"device": ("everything",)}, ("turn_off",)
            )
        case "HassTurnOn" | "HassTurnOff":
            yield from _switching(match, is_on=match.intent == "HassTurnOn")
        case "HassGetState":
            yield from _state_questions(match)
        case "HassClimateGetTemperature":
            yield Frame(FrameKind.QUESTION, _target(match), ("temperature",))
        case "DobbyGetHumidity":
            yield Frame(FrameKind.QUESTION, _target(match), ("humidity",))
        case "HassGetWeather":
            yield Frame(FrameKind.QUESTION, _target(match), ("sky",))
        case "HassVacuumCleanArea":
            yield _cleaning(match)
        case "HassVacuumStart" if "area" in match.slots:  # It may be the room to clean.
            yield from (it._replace(unread=it.slots[AREA]) for it in _commands(match))
            yield _cleaning(match)
        case _:
            yield from _commands(match)


def is_about_a_kind_here(match: Match) -> bool:
    """Whether it is for the lights, fans or blinds of the speaker's room."""
    return match.is_here and _kind(match) in _NOUNS and _kind(match) not in ("garage", "gate")


def _switching(match: Match, *, is_on: bool) -> Iterator[Frame]:
    named = match.named or Named((), types=_types_of_a_kind(match))
    if HOUSE_SCENE in named.types:
        if is_on and "area" not in match.slots:
            yield Frame(FrameKind.RUN_SCENE, {"scene": named.words, "plainly": True})
        return
    actions = {kind: _on_and_off(kind, named.domain)[0 if is_on else 1] for kind in named.types}
    values = {"mode": "on" if is_on else "off"} if "set_mode" in actions.values() else {}
    if tools := [_tool(kind, it) for kind, it in actions.items() if it not in ("", NEVER)]:
        is_a_door_to_shut = named.domain == "cover" and "lock" in named.types
        for frame in _placed(match, tuple(tools), values):
            yield frame._replace(unread=named.words) if is_a_door_to_shut else frame
    if NEVER in actions.values():
        yield _refused(match)


def _on_and_off(kind: str, domain: str) -> tuple[str, str]:
    usual = _ON_AND_OFF.get(kind, ("turn_on", "turn_off"))
    return _ON_AND_OFF_IF_BORROWED.get((kind, domain), usual)


def _tool(kind: str, action: str) -> str:
    """For a type that lacks the action, any type's, so that the resolver says what it can do."""
    return f"{kind}_{action}" if f"{kind}_{action}" in TOOLS else action


def _commands(match: Match) -> Iterator[Frame]:
    for action in _ACTIONS.get(match.intent, ()):
        if not match.slots.keys() >= action.arguments.keys():
            continue
        types = match.named.types if match.named else _types_of_a_kind(match) or action.types
        values = {name: match.slots[slot] for slot, name in action.arguments.items()}
        if action.name == "set_position" and any(TYPES[kind].secures for kind in types):
            yield _refused(match)
        else:
            yield from _placed(match, tuple(_tool(kind, action.name) for kind in types), values)


def _placed(match: Match, tools: tuple[str, ...], values: Mapping[str, Any]) -> Iterator[Frame]:
    slots = _target(match) | dict(values)
    if is_about_a_kind_here(match):
        yield Frame(FrameKind.COMMAND, slots | {AREA: ("here",)}, tools)
        yield Frame(FrameKind.COMMAND, slots, tools, unread=("here",))
    else:
        yield Frame(FrameKind.COMMAND, slots, tools)


def _refused(match: Match) -> Frame:
    """The resolver answers it with the type's own refusal."""
    return Frame(FrameKind.COMMAND, _target(match), (NEVER,))


def _cleaning(match: Match) -> Frame:
    room = match.slots["area"].words if "area" in match.slots else ("here",)
    vacuum = {"vacuum": match.named.words} if match.named else {}
    return Frame(FrameKind.CLEAN_ROOM, {"room": room, **vacuum})


def _state_questions(match: Match) -> Iterator[Frame]:
    target, named, claim = _target(match), match.named, match.slots.get("state")
    if named and "contact" in named.types:
        claim = {"on": "open", "off": "closed"}.get(claim or "", claim)
    if not target.get("device"):
        return
    if match.free_text:  # A zone. Dobby knows only who is at home.
        claim = "home" if _AT_HOME.search(unaccented(claim or "")) else None
    if claim:
        form = QuestionForm.EACH if named else _FORMS.get(match.response, QuestionForm.EACH)
        yield Frame(FrameKind.QUESTION, target | {"claim": claim, "form": form})
    every = {} if named or match.is_here else {"device": ("all", *target["device"][1:])}
    yield Frame(FrameKind.QUESTION, target | every)  # The whole reading answers any other claim.


def _target(match: Match) -> dict[str, Any]:
    place = match.slots.get("area") or match.slots.get("floor")
    slots = {AREA: place.words} if place else {AREA: ("here",)} if match.says_here else {}
    if spared := match.slots.get(EXCEPT):
        slots[EXCEPT] = spared.words
    if match.named:
        return slots | {"device": match.named.words}
    if not (noun := _NOUNS.get(_kind(match))):
        return slots
    is_everywhere = match.intent != "HassGetState" and not (AREA in slots or match.is_here)
    return slots | {"device": ("all" if is_everywhere else "the", *noun)}


def _kind(match: Match) -> str:
    """The class or the domain that stands in place of a name. Of several, the first."""
    implied = {"HassLightSet": "light", "HassFanSetSpeed": "fan"}.get(match.intent, "")
    kind = match.slots.get("device_class") or match.slots.get("domain") or implied
    return "" if match.named else kind if isinstance(kind, str) else kind[0]


def _types_of_a_kind(match: Match) -> tuple[str, ...]:
    if (kind := _kind(match)) in ("light", "fan", "switch", "lock", "tv"):
        return (kind,)
    return (_ENTRANCES.get(kind, "shade"),) if kind in _NOUNS else ()
