"""The tools for kitchen timers and alarms, which a model and an outside agent share."""

import re
from typing import Any

from dobby.ai.device_tools import parsed
from dobby.ai.turn import ModelTool
from dobby.devices.declaration import Arguments
from dobby.kitchen_timers.service import KitchenTimers, soonest_first
from dobby.kitchen_timers.timer import KitchenTimer, TimerAction
from dobby.readings.latest import View
from dobby.services.drafts.kitchen_timers import (
    TimerChangeDraft,
    TimerDraft,
    change_from,
    length_or_time,
    room_from,
)
from dobby.services.drafts.parts import Short, when_from
from dobby.services.lookups import LookupResult
from dobby.understanding.device_search import as_data
from dobby.understanding.intents import ChangeKitchenTimers, Intent, SetKitchenTimers
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.timer_intents import WantedTimer
from dobby.understanding.tools import schema_of
from dobby.values.failures import BadInput

_MOST_LISTED, _ID_LENGTH = 50, 8
_CUES = re.compile(r"(?i)\b(tim(e|er|ers|ing)|alarms?|count|wak|snooz|min|sec|hour|nap\b|up\b)|\d")


class TimerChangeArguments(TimerChangeDraft):
    """The arguments of `timer_change`."""

    timer: Short
    change: TimerAction


def may_be_wanted(text: str) -> bool:
    """Whether a message could be about a timer. Any other keeps its prompt small."""
    return bool(_CUES.search(text))


def tools(
    timers: KitchenTimers, calendar: Calendar, view: View, *, may_act: bool, asks_first: bool = True
) -> dict[str, ModelTool]:
    """With `asks_first`, a change to a timer that exists is put to the speaker."""

    async def list_all(_arguments: dict[str, Any]) -> LookupResult:
        seen = soonest_first(timers.seen_by(view.person))
        listed = seen[:_MOST_LISTED]
        rows = [as_data(f"{_short_id(it)}: {timers.status(it)}") for it in listed]
        if len(seen) > len(listed):
            rows.append(f"There are {len(seen) - len(listed)} more.")
        devices = tuple(key for it in listed for key in it.devices)
        return LookupResult("\n".join(rows) or "There are none.", devices)

    async def set_one(arguments: dict[str, Any]) -> Intent:
        draft = parsed(TimerDraft, arguments)
        seconds, room = length_or_time(draft, calendar), room_from(draft, view.house)
        if isinstance(seconds, float):
            return SetKitchenTimers((WantedTimer(seconds=seconds, name=draft.name, room=room),))
        when = when_from(draft.when, calendar)
        return SetKitchenTimers((WantedTimer(True, when=when, name=draft.name, room=room),))

    async def change(arguments: dict[str, Any]) -> Intent:
        asked = parsed(TimerChangeArguments, arguments)
        found = [it for it in timers.seen_by(view.person) if _is_called(it, asked.timer)]
        if len(found) != 1:
            raise BadInput("That is not one timer. Use timer_list for their ids.")
        takes_a_time = asked.change in (TimerAction.MOVE, TimerAction.SKIP)
        return ChangeKitchenTimers(
            asked.change,
            (found[0].id,),
            seconds=change_from(asked.change, asked, calendar).seconds,
            when=when_from(asked.when, calendar) if asked.when and takes_a_time else None,
            name=asked.name,
            unsure=asks_first,
        )

    reading = {"timer_list": ModelTool("Kitchen timers and alarms", schema_of(Arguments), list_all)}
    writing = {
        "timer_set": ModelTool(
            "Start a kitchen timer (length) or an alarm (when). It only rings.",
            schema_of(TimerDraft),
            set_one,
        ),
        "timer_change": ModelTool(
            "Change the kitchen timer or alarm with this id or name",
            schema_of(TimerChangeArguments),
            change,
        ),
    }
    return reading | writing if may_act else reading


def _short_id(timer: KitchenTimer) -> str:
    return timer.id.hex[:_ID_LENGTH]


def _is_called(timer: KitchenTimer, text: str) -> bool:
    names = (_short_id(timer), str(timer.id), timer.name.casefold())
    return bool(text) and text.strip("“”").casefold() in names
