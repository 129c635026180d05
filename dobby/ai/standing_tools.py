"""A model's tools for schedules and watches. Whatever it asks for is put to the person first."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel, Field

from dobby.ai.device_tools import parsed
from dobby.ai.turn import ModelTool, Result
from dobby.devices.declaration import Arguments
from dobby.house.scalars import as_key
from dobby.readings.latest import View
from dobby.services.drafts.absences import AbsenceDraft, period_from
from dobby.services.drafts.parts import Short, end_from, when_from
from dobby.services.drafts.schedules import ScheduleDraft, only_if_from, steps_from
from dobby.services.drafts.watches import WatchDraft, condition_from
from dobby.services.lookups import LookupResult
from dobby.services.standing import StandingItems
from dobby.understanding.device_search import as_data
from dobby.understanding.english.time_phrases import When
from dobby.understanding.english.words import words_of
from dobby.understanding.intents import (
    BoundCommand,
    Intent,
    ManageStanding,
    RunCommands,
    RunLater,
    RunScene,
    StandingAction,
    StandingKind,
    StartWatch,
)
from dobby.understanding.resolve.absences import period_of
from dobby.understanding.tools import TOOLS, schema_of
from dobby.values.failures import BadInput
from dobby.values.periods import Period
from dobby.values.text import Text, folded

_MOST_LISTED = 20
_Use = Callable[[StandingItems, View, dict[str, Any]], Coroutine[Any, Any, Result]]


class ScheduleArguments(Arguments):
    """The arguments of `schedule_add`."""

    when: Short
    until: Short = ""
    only_if: Short = ""
    device: Short  # Or a group, or a scene.
    action: Short = ""
    arguments: dict[Text, Any] = Field(default_factory=dict)
    name: Short | None = None


class WatchArguments(Arguments):
    """The arguments of `watch_propose`."""

    device: Short
    condition: Short


class ChangeArguments(Arguments):
    """The arguments of `standing_change`."""

    name: Short = ""
    change: Literal["pause", "resume", "skip", "remove", "away", "back"]
    when: Short = ""


def tools(standing: StandingItems, view: View, *, may_act: bool) -> dict[str, ModelTool]:
    declared: dict[str, tuple[str, type[BaseModel], _Use]] = {
        "watch_propose": ("Such as: open for 10 minutes", WatchArguments, _propose),
        "standing_list": ("Schedules and watches", Arguments, _list),
    }
    if may_act:
        declared["schedule_add"] = "Command later, or for a time", ScheduleArguments, _add
        declared["standing_change"] = "Change a schedule or watch", ChangeArguments, _change
    return {
        name: ModelTool(does, schema_of(shape), partial(use, standing, view))
        for name, (does, shape, use) in declared.items()
    }


async def _add(standing: StandingItems, view: View, arguments: dict[str, Any]) -> Intent:
    asked, house = parsed(ScheduleArguments, arguments), view.house
    when = when_from(asked.when, standing.calendar) if asked.when != "now" else When()
    if asked.until:
        when = replace(when, lasts=None, until=end_from(asked.until, standing.calendar))
    if when == When():
        raise BadInput("Give a time in `when`, or an end in `until`.")
    if asked.only_if and when.is_now:
        raise BadInput("`only_if` needs a time to come in `when`.")
    if asked.device not in house.devices and as_key(asked.device) in house.scenes:
        only_if = only_if_from(asked.only_if, (), view, standing.calendar)
        return RunLater(RunScene(as_key(asked.device)), when, asked.name, only_if=only_if)
    draft = ScheduleDraft.model_validate(
        asked.model_dump(include={"device", "action", "arguments"})
    )
    steps = steps_from(draft, view)
    only_if = only_if_from(asked.only_if, steps, view, standing.calendar)
    commands = (
        BoundCommand(key, TOOLS[f"{house.devices[key].type}_{step.action}"], step.arguments)
        for step in steps
        for key in house.members(step.device)
    )
    return RunLater(RunCommands(tuple(commands)), when, asked.name, only_if=only_if)


async def _propose(standing: StandingItems, view: View, arguments: dict[str, Any]) -> Intent:
    draft = WatchDraft.model_validate(parsed(WatchArguments, arguments).model_dump())
    return StartWatch((condition_from(draft, view, standing.calendar),))


async def _list(standing: StandingItems, view: View, _arguments: dict[str, Any]) -> LookupResult:
    items = standing.listed(view.person)[:_MOST_LISTED]
    devices = tuple(key for it in items for key in it.devices if key in view.house.devices)
    rows = "\n".join(as_data(str(summary)) for summary in standing.summaries(items))
    return LookupResult(rows or "There are none.", devices, private=True)


def _time_away(text: str, standing: StandingItems) -> Period:
    period = period_of(words_of(text), standing.calendar)
    return period or period_from(AbsenceDraft(until=text), standing.calendar)


async def _change(standing: StandingItems, view: View, arguments: dict[str, Any]) -> Intent:
    asked = parsed(ChangeArguments, arguments)
    if asked.change == "back":
        return ManageStanding(StandingAction.BACK)
    if asked.change == "away":
        return ManageStanding(StandingAction.AWAY, period=_time_away(asked.when, standing))
    name = folded(asked.name.strip("“”"))
    items = [
        item
        for item in standing.listed(view.person)
        if folded(item.name) == name and item.noun is not StandingKind.BREACH
    ]
    if not items or (asked.change == "skip" and items[0].noun is StandingKind.WATCH):
        raise BadInput("There is no such schedule or watch. Use standing_list for their names.")
    when = (
        when_from(asked.when, standing.calendar)
        if asked.when and asked.change in ("pause", "skip")
        else None
    )
    return ManageStanding(StandingAction(asked.change), tuple(items[:1]), when=when)
