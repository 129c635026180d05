"""A review's tools. They only read, and its conclusion can at most suggest."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from pydantic import Field

from dobby.ai.device_tools import parsed, reading
from dobby.ai.turn import ModelProse, ModelTool
from dobby.devices.actions import Words
from dobby.devices.declaration import Arguments
from dobby.readings.history_wording import gaps
from dobby.readings.latest import View
from dobby.record import history, ledger
from dobby.record.writer import Record
from dobby.services.lookups import LookupResult, Lookups, known
from dobby.services.standing import StandingItems
from dobby.thread.batch_wording import imperatives
from dobby.thread.wording import CHANNELS
from dobby.understanding.device_search import as_data
from dobby.understanding.tools import Tool, schema_of
from dobby.values.clock import Clock
from dobby.values.failures import BadInput
from dobby.values.periods import Period
from dobby.values.requests import Command
from dobby.values.text import Text, listing

_LOOKS_BACK, _MOST_ROWS, _MOST_STEPS, _LONGEST = timedelta(days=7), 10, 5, 1000
_STEP = {
    "type": "object",
    "properties": {
        "device": {"type": "string"},
        "action": {"type": "string", "description": "Such as turn_off"},
        "arguments": {"type": "object"},
    },
    "required": ["device", "action"],
}


class DeviceArguments(Arguments):
    """The arguments of a tool that takes one device."""

    device: Words


class _Step(DeviceArguments):
    action: Words
    arguments: dict[Text, Any] = Field(default_factory=dict)


class _Concluding(Arguments):
    diagnosis: Text
    steps: list[_Step] = Field(default_factory=list, max_length=_MOST_STEPS)


@dataclass(frozen=True)
class Conclusion(ModelProse):
    """A review's diagnosis, with the commands that it suggests."""

    commands: tuple[Command, ...] = ()


def tools(
    lookups: Lookups,
    standing: StandingItems,
    record: Record,
    clock: Clock,
    view: View,
    *,
    may_suggest: bool,
) -> dict[str, ModelTool]:
    shared, about = reading(lookups, view), schema_of(DeviceArguments)
    steps = {"steps": {"type": "array", "items": _STEP}} if may_suggest else {}
    ending = {
        "type": "object",
        "properties": {"diagnosis": {"type": "string"}, **steps},
        "required": ["diagnosis"],
    }
    return {
        **{name: shared[name] for name in ("device_read", "device_find", "history")},
        "device_commands": ModelTool(
            "A device's last commands, how each ended, and when it was out of reach",
            about,
            partial(_commands, record, clock, view),
        ),
        "device_rules": ModelTool(
            "A device's schedules and watches", about, partial(_rules, standing, view)
        ),
        "conclude": ModelTool("End the review", ending, partial(_conclude, view)),
    }


async def _commands(
    record: Record, clock: Clock, view: View, arguments: dict[str, Any]
) -> LookupResult:
    key, queries = known(view, parsed(DeviceArguments, arguments).device), record.queries
    period = Period(clock.now() - _LOOKS_BACK, clock.now())
    await record.flush()
    person = view.person if view.reader.own_only else None
    found = await ledger.newest(
        queries, ledger.LedgerFilter(period=period, commands_of=[key], person=person), _MOST_ROWS
    )
    rows = [
        as_data(
            str(view.locale.when(row.place.at)),
            str(imperatives(view.house, [(key, row.action, row.arguments)])),
            str(CHANNELS.get(row.channel, row.channel)),
            row.outcome,
            row.reason and str(row.reason),
        )
        for row in found
        if isinstance(row, ledger.LedgerCommand)
    ]
    began = await history.first_seen(queries, key) or period.start
    blind = await history.unobserved(queries, key, Period(max(began, period.start), period.end))
    missed = gaps(blind, view.locale)
    unseen = f"In the last 7 days, {missed}." if missed else "It has had no gap in 7 days."
    return LookupResult(
        "\n".join([*(rows or ["It has had no command in 7 days."]), unseen]), (key,)
    )


async def _rules(standing: StandingItems, view: View, arguments: dict[str, Any]) -> LookupResult:
    key = known(view, parsed(DeviceArguments, arguments).device)
    items = [it for it in standing.listed(view.person) if key in it.devices][:_MOST_ROWS]
    devices = (each for it in items for each in it.devices if each in view.house.devices)
    rows = "\n".join(as_data(str(summary)) for summary in standing.summaries(items))
    return LookupResult(rows or "It has no schedule or watch.", (key, *devices))


async def _conclude(view: View, arguments: dict[str, Any]) -> Conclusion:
    given, commands = parsed(_Concluding, arguments), []
    for step in given.steps:
        kind = view.house.devices[known(view, step.device)].kind
        if not (action := kind.action(step.action)):
            has = (f"{it.name}({', '.join(it.arguments.model_fields)})" for it in kind.actions)
            raise BadInput(f"That device has no such action. It has {listing(has) or 'none'}.")
        commands.append(Tool(kind, action).command(view.house, step.device, step.arguments))
    return Conclusion(given.diagnosis[:_LONGEST], commands=tuple(commands))
