"""Whether Dobby's reading of a case is what Home Assistant's intent asks for."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from dobby.kitchen_timers.timer import KitchenTimer, Place, TimerAction
from dobby.understanding import intents
from dobby.understanding.frames import NEVER, Interpretation
from dobby.understanding.interpreter import Interpreter
from dobby.values.clock import Clock
from dobby.values.requests import Asker
from evals.stage import Verdict
from evals.stock.cases import HERE, Case
from evals.stock.homes import Home, home_for

_ON = ("turn_on", "open", "secure", "activate", "run", "press", "start", "set_mode")
_ACTIONS = {
    "HassTurnOn": _ON, "HassTurnOff": ("turn_off", "close", "stop", "set_mode"),
    "HassBroadcast": ("announce",), "HassSetPosition": ("set_position",),
    "HassLightSet": ("set_brightness", "set_colour", "set_warmth"),
    "HassClimateSetTemperature": ("set_temperature",), "HassClimateSetFanMode": ("set_fan",),
    "HassShoppingListAddItem": ("add",), "HassShoppingListCompleteItem": ("complete",),
    "HassListAddItem": ("add",), "HassListCompleteItem": ("complete",),
    "HassListRemoveItem": ("remove",), "HassVacuumStart": ("start",),
    "HassVacuumReturnToBase": ("dock",), "HassVacuumCleanArea": ("clean_room",),
    "HassMediaPause": ("pause",), "HassMediaUnpause": ("play",), "HassMediaNext": ("next_track",),
    "HassMediaPrevious": ("previous_track",), "HassSetVolume": ("set_volume",),
    "HassSetVolumeRelative": ("set_volume",), "HassMediaPlayerMute": ("mute",),
    "HassMediaPlayerUnmute": ("unmute",), "HassMediaSearchAndPlay": ("play_by_name",),
    "HassFanSetSpeed": ("set_speed",), "HassLawnMowerStartMowing": ("start",),
    "HassLawnMowerDock": ("dock",),
}  # fmt: skip
_VALUES = (
    "brightness", "color", "temperature", "position", "percentage", "volume_level", "volume_step",
    "fan_mode", "item", "search_query", "message",
)  # fmt: skip
_TIMER_ACTIONS = {
    "HassCancelTimer": TimerAction.STOP, "HassCancelAllTimers": TimerAction.CANCEL,
    "HassPauseTimer": TimerAction.PAUSE, "HassUnpauseTimer": TimerAction.RESUME,
    "HassIncreaseTimer": TimerAction.ADD, "HassDecreaseTimer": TimerAction.ADD,
}  # fmt: skip
_SIMPLE = {
    "HassGetCurrentDate": intents.SimpleIntent.TIME,
    "HassGetCurrentTime": intents.SimpleIntent.TIME,
    "HassNevermind": intents.SimpleIntent.NEVER_MIND,
}
_ACTS = (
    intents.RunCommands | intents.RunScene | intents.RunLater
    | intents.SetKitchenTimers | intents.ChangeKitchenTimers
)  # fmt: skip


def is_for_dobby(case: Case) -> bool:
    """Not a canned reply, nor a delayed command, whose words their tests never read."""
    return case.intent != "HassRespond" and "conversation_command" not in case.slots


def judged(case: Case, language: str) -> tuple[Verdict, Interpretation]:
    home, clock = home_for(case), Clock()
    house = home.view.house
    timers = _timers(case, house.room_key(case.slots.get("area")), clock)
    context = intents.SpeakerContext(house.room_key(HERE), timers=timers, language=language)
    found = Interpreter(home.view, clock).interpret(case.sentence, context)
    intent = found.intent
    if isinstance(intent, intents.NotUnderstood):
        return Verdict.NOT_UNDERSTOOD, found
    is_a_guess = isinstance(intent, _ACTS) and any(frame.unread for frame in found.frames)
    if is_a_guess or isinstance(intent, intents.WhichDevice | intents.Confirm):
        return Verdict.ASKED, found
    if _is_right(found, case, home, timers):
        return Verdict.RIGHT, found
    return Verdict.WRONG_ACTION if isinstance(intent, _ACTS) else Verdict.WRONG_ANSWER, found


def _timers(case: Case, room: str | None, clock: Clock) -> tuple[KitchenTimer, ...]:
    """The one that is meant, and a decoy if the sentence says which."""
    if "Timer" not in case.intent:
        return ()
    owner, now, length = Asker("owner", "Owner"), clock.now(), _seconds(case.slots, "start_")
    name = case.slots.get("name", "")
    timer = partial(KitchenTimer, author=owner, at=now, due=now)
    own = timer(name=name, length=length or 600, place=Place(room=room))
    return (own, timer(name="decoy", length=777)) if name or length or room else (own,)


def _seconds(slots: Mapping[str, Any], prefix: str = "") -> float:
    units = {"hours": 3600, "minutes": 60, "seconds": 1}
    return sum(float(slots.get(prefix + unit, 0)) * each for unit, each in units.items())


def _is_right(
    found: Interpretation, case: Case, home: Home, timers: tuple[KitchenTimer, ...]
) -> bool:
    intent, slots = found.intent, case.slots
    if _would_let_somebody_in(case, home):
        return isinstance(intent, intents.FixedReply) and NEVER in found.frame.means
    match intent:
        case intents.RunCommands():
            return set(intent.devices) == home.meant and all(
                _suits(it, case) for it in intent.commands
            )
        case intents.AskState():
            is_a_question = case.intent.startswith(("HassGet", "HassClimateGet"))
            claims = {it.claim for it in intent.looks} - {None, slots.get("state")}
            return is_a_question and set(intent.devices) == home.meant and not claims
        case intents.SetKitchenTimers(wanted=(timer,)):
            wanted = ("HassStartTimer", _seconds(slots), slots.get("name", ""))
            return (case.intent, timer.seconds, timer.name) == wanted
        case intents.ChangeKitchenTimers() if timers:
            seconds = _seconds(slots) * (-1 if case.intent == "HassDecreaseTimer" else 1)
            change = (_TIMER_ACTIONS.get(case.intent), (timers[0].id,), seconds)
            return (intent.action, intent.timers, intent.seconds or 0) == change
        case intents.AskKitchenTimers():
            return case.intent == "HassTimerStatus" and intent.timers == (timers[0].id,)
    return intent is _SIMPLE.get(case.intent)


def _would_let_somebody_in(case: Case, home: Home) -> bool:
    types = {home.view.house.devices[key].type for key in home.meant}
    if case.intent in ("HassTurnOn", "HassSetPosition"):
        return not types.isdisjoint({"garage_door", "gate"})
    return case.intent == "HassTurnOff" and "lock" in types


def _suits(command: intents.BoundCommand, case: Case) -> bool:
    given, action = list(command.arguments.values()), command.tool.action.name
    wanted = [case.slots[name] for name in _VALUES if name in case.slots]
    wanted += ["on" if case.intent == "HassTurnOn" else "off"] if action == "set_mode" else []
    return action in _ACTIONS.get(case.intent, ()) and all(it in given for it in wanted)
