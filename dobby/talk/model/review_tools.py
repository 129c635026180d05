"""A review's tools. They only read, and its conclusion can at most suggest."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from pydantic import Field

from dobby.control.dispatcher import Wish
from dobby.devices.actions import Words
from dobby.devices.declaration import Arguments
from dobby.readings.latest import View
from dobby.readings.recounting import gaps
from dobby.record import history, ledger
from dobby.talk.model.handles import parsed, reading
from dobby.talk.model.turn import Handle, Wanted
from dobby.talk.registers import Registers
from dobby.talk.tools.catalogue import Tool, schema_of
from dobby.talk.tools.library import Library, Told, known
from dobby.talk.tools.roster import as_data
from dobby.thread.many import imperatives
from dobby.thread.wording import CHANNELS
from dobby.values.failures import BadInput
from dobby.values.periods import Period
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


class About(Arguments):
    device: Words


class _Step(About):
    action: Words
    arguments: dict[Text, Any] = Field(default_factory=dict)


class _Concluding(Arguments):
    diagnosis: Text
    steps: list[_Step] = Field(default_factory=list, max_length=_MOST_STEPS)


@dataclass(frozen=True)
class Conclusion:
    diagnosis: str
    wishes: tuple[Wish, ...]


def handles(
    library: Library, registers: Registers, view: View, *, may_suggest: bool
) -> dict[str, Handle]:
    shared, about = reading(library, view), schema_of(About)
    steps = {"steps": {"type": "array", "items": _STEP}} if may_suggest else {}
    ending = {
        "type": "object",
        "properties": {"diagnosis": {"type": "string"}, **steps},
        "required": ["diagnosis"],
    }
    return {
        **{name: shared[name] for name in ("device_read", "device_find", "history")},
        "device_commands": Handle(
            "A device's last commands, how each ended, and when it was out of reach",
            about,
            partial(_commands, registers, view),
        ),
        "device_rules": Handle(
            "A device's schedules and watches", about, partial(_rules, registers, view)
        ),
        "conclude": Handle("End the review", ending, partial(_conclude, view)),
    }


async def _commands(registers: Registers, view: View, arguments: dict[str, Any]) -> Told:
    key, book = known(view, parsed(About, arguments).device), registers.book
    period, queries = Period(book.clock.now() - _LOOKS_BACK, book.clock.now()), book.record.queries
    await book.record.flush()
    person = view.person if view.reader.own_only else None
    found = await ledger.newest(
        queries, ledger.Sieve(period=period, commands_of=[key], person=person), _MOST_ROWS
    )
    rows = [
        as_data(
            view.locale.when(it.place.at),
            imperatives(view.house, [(key, it.action, it.arguments)]),
            CHANNELS.get(it.channel, it.channel),
            it.outcome,
            it.reason,
        )
        for it in found
        if isinstance(it, ledger.Command)
    ]
    began = await history.first_seen(queries, key) or period.start
    blind = await history.unobserved(queries, key, Period(max(began, period.start), period.end))
    unseen = gaps(blind, view.locale, "In the last 7 days,") or "It has had no gap in 7 days."
    return Told(
        "\n".join([*(rows or ["It has had no command in 7 days."]), unseen.strip()]), (key,)
    )


async def _rules(registers: Registers, view: View, arguments: dict[str, Any]) -> Told:
    key = known(view, parsed(About, arguments).device)
    items = [it for it in registers.listed(view.person) if key in it.devices][:_MOST_ROWS]
    devices = (each for it in items for each in it.devices if each in view.house.devices)
    rows = "\n".join(map(as_data, registers.told(items)))
    return Told(rows or "It has no schedule or watch.", (key, *devices))


async def _conclude(view: View, arguments: dict[str, Any]) -> Wanted:
    given, wishes = parsed(_Concluding, arguments), []
    for step in given.steps:
        kind = view.house.devices[known(view, step.device)].kind
        if not (action := kind.action(step.action)):
            has = (f"{it.name}({', '.join(it.arguments.model_fields)})" for it in kind.actions)
            raise BadInput(f"That device has no such action. It has {listing(has) or 'none'}.")
        wishes.append(Tool(kind, action).wish(view.house, step.device, step.arguments))
    return Wanted(Conclusion(given.diagnosis[:_LONGEST], tuple(wishes)))
