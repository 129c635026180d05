"""A model's tools for schedules and watches. Whatever it asks for is put to the person first."""

import re
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from dobby.devices.declaration import Arguments
from dobby.house.scalars import as_key
from dobby.readings.latest import View
from dobby.talk.drafts.parts import Short, when_from
from dobby.talk.drafts.schedules import ScheduleDraft, steps_from
from dobby.talk.drafts.watches import WatchDraft, condition_from
from dobby.talk.model.turn import Handle, Result, Wanted
from dobby.talk.phrases.laters import is_timely
from dobby.talk.phrases.meanings import (
    Chore,
    Command,
    Later,
    Manage,
    Noun,
    Order,
    RunScene,
    Watching,
)
from dobby.talk.phrases.words import words_of
from dobby.talk.registers import Registers
from dobby.talk.tools.catalogue import TOOLS, schema_of
from dobby.talk.tools.library import Told
from dobby.talk.tools.roster import as_data
from dobby.values.failures import BadInput
from dobby.values.text import Text, first_problem, folded

_OF_WATCHING = re.compile(
    r"(?i)\b(if|when|whenever|watch|alert|warn|notif|remind|monitor|eye on|ping|shout|heads)"
)
_OF_ITEMS = re.compile(r"(?i)schedul|timer|watch|alert|skip|pause|resume|cancel|routine|planned")
_MOST_LISTED = 20
_Use = Callable[[Registers, View, dict[str, Any]], Coroutine[Any, Any, Result]]
Shape = TypeVar("Shape", bound=BaseModel)


class Adding(Arguments):
    when: Short = Field(description="Such as: in 10 minutes; weekdays at 6:30 am; for an hour")
    device: Short = Field(description="Or a scene")
    action: Short = Field("", description="The name of its tool")
    arguments: dict[Text, Any] = Field(default_factory=dict)
    name: Short | None = None


class Proposing(Arguments):
    device: Short
    condition: Short = Field(
        description="Such as: open for 10 minutes; above 10; no motion for 2 hours"
    )


class Changing(Arguments):
    name: Short
    change: Literal["pause", "resume", "skip", "remove"]
    when: Short = Field("", description="Such as: until Sunday; tomorrow")


def handles(registers: Registers, view: View, text: str, *, may_act: bool) -> dict[str, Handle]:
    """Each is offered only for words that could need it, which keeps other prompts small."""
    listed = registers.listed(view.person)
    is_about_one = bool(listed) and (
        bool(_OF_ITEMS.search(text)) or any(folded(it.name) in folded(text) for it in listed)
    )
    tools: dict[str, tuple[str, type[BaseModel], _Use, bool]] = {
        "schedule_add": (
            "Command later, repeatedly or for a while",
            Adding,
            _add,
            may_act and is_timely(words_of(text)),
        ),
        "watch_propose": (
            "Offer to tell them when a reading holds",
            Proposing,
            _propose,
            bool(_OF_WATCHING.search(text)),
        ),
        "standing_list": ("List schedules and watches", Arguments, _list, is_about_one),
        "standing_change": (
            "Change a schedule or watch",
            Changing,
            _change,
            may_act and is_about_one,
        ),
    }
    return {
        name: Handle(does, schema_of(shape), partial(use, registers, view), offered)
        for name, (does, shape, use, offered) in tools.items()
        if may_act or name not in ("schedule_add", "standing_change")
    }


def _parsed(shape: type[Shape], arguments: dict[str, Any]) -> Shape:
    try:
        return shape.model_validate(arguments)
    except ValidationError as error:
        raise BadInput(f"That cannot be read: {first_problem(error)}.") from None


async def _add(registers: Registers, view: View, arguments: dict[str, Any]) -> Wanted:
    asked, house = _parsed(Adding, arguments), view.house
    when = when_from(asked.when, registers.calendar)
    if asked.device not in house.devices and as_key(asked.device) in house.scenes:
        return Wanted(Later(RunScene(as_key(asked.device)), when, asked.name, unsure=True))
    draft = ScheduleDraft.model_validate(
        asked.model_dump(include={"device", "action", "arguments"})
    )
    commands = (
        Command(key, TOOLS[f"{house.devices[key].type}_{it.action}"], it.arguments)
        for it in steps_from(draft, view)
        for key in house.members(it.device)
    )
    return Wanted(Later(Order(tuple(commands)), when, asked.name, unsure=True))


async def _propose(registers: Registers, view: View, arguments: dict[str, Any]) -> Wanted:
    draft = WatchDraft.model_validate(_parsed(Proposing, arguments).model_dump())
    return Wanted(Watching((condition_from(draft, view, registers.calendar),)))


async def _list(registers: Registers, view: View, _arguments: dict[str, Any]) -> Told:
    items = registers.listed(view.person)[:_MOST_LISTED]
    devices = tuple(key for it in items for key in it.devices if key in view.house.devices)
    return Told(
        "\n".join(map(as_data, registers.told(items))) or "There are none.", devices, private=True
    )


async def _change(registers: Registers, view: View, arguments: dict[str, Any]) -> Wanted:
    asked = _parsed(Changing, arguments)
    items = [
        it
        for it in registers.listed(view.person)
        if folded(it.name) == folded(asked.name.strip("“”")) and it.noun is not Noun.BREACH
    ]
    if not items or (asked.change == "skip" and items[0].noun is Noun.WATCH):
        raise BadInput("There is no such schedule or watch. Use standing_list for their names.")
    when = (
        when_from(asked.when, registers.calendar)
        if asked.when and asked.change in ("pause", "skip")
        else None
    )
    return Wanted(Manage(Chore(asked.change), tuple(items[:1]), when=when, unsure=True))
