"""Cases in the project's own format, about the pretend home. docs/contributing.md describes it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any
from uuid import uuid4

import yaml

from dobby.control.dispatcher import Batch, CommandList
from dobby.demo.home_assistant import pretend_home
from dobby.record.entries import Line, LineKind
from dobby.values.reports import State, as_number
from dobby.values.requests import Channel, Command
from dobby.wording import NOTHING
from evals import native_names
from evals.stage import Response, Scored, Stage, Verdict, staged

# A command that changes nothing could not be told from silence, so its opposite goes first.
_FIRST = {
    "turn_off": "turn_on",
    "open": "close",
    "close": "open",
    "unmute": "mute",
    "dock": "start",
}
_FIRST_BY_TYPE = {("vacuum", "stop"): "start", ("vacuum", "pause"): "start"}
_WHOLE_HOUSE = Path(__file__).with_name("whole_house.yaml")
States = dict[str, State]


async def scored(
    path: Path, folder: Path, more: dict[str, Any], who: list[str]
) -> AsyncIterator[Scored]:
    written = yaml.safe_load(path.read_bytes())
    house_file = path.parent / written["house"] if "house" in written else _WHOLE_HOUSE
    house = native_names.in_the_house(yaml.safe_load(house_file.read_bytes()), written) | more
    units = ("--units", "metric") if written.get("units") == "C" else ()
    async with AsyncExitStack() as stack:
        booted = await stack.enter_async_context(pretend_home(folder / "home", "--assist", *units))
        await native_names.in_home_assistant(booted, house, written)
        stage = await stack.enter_async_context(
            staged(folder, booted, house, model_only="model" in who)
        )
        for case in written["cases"]:
            given = [*written.get("given", ()), *case.get("given", ()), *_opposites(case, house)]
            for each in who:
                await _arrange(stage, given)
                conversation = uuid4().hex
                for text in (*case.get("after", ()), case["say"]):
                    before, room = await stage.settled(), case.get("room")
                    said = await (
                        stage.assist(text, room, conversation)
                        if each == "Assist"
                        else stage.dobby(text, room)
                    )
                after = await stage.settled()
                if each == who[0]:
                    wanted = await _by_hand(stage, given, case)
                verdict = _verdict(
                    case, said, _changes(before, after), wanted, by_states=each == "Assist"
                )
                kind = next(it for it in ("do", "look", "ask", "refuse", "nothing") if it in case)
                yield Scored(each, kind, case["say"], verdict, said)


def _opposites(case: dict[str, Any], house: dict[str, Any]) -> list[list[str]]:
    steps = (
        (key, _FIRST_BY_TYPE.get((house["devices"][key]["type"], action)) or _FIRST.get(action))
        for key, action, *_ in case.get("do", ())
    )
    return [[key, first] for key, first in steps if first and "after" not in case]


async def _tap(stage: Stage, steps: list[Any]) -> None:
    for key, action, *rest in steps:
        arguments = {
            "change" if name == "direction" else name: it for name, it in (rest or [{}])[0].items()
        }
        command_list = CommandList([Command(key, action, arguments)])
        batch = Batch(id=uuid4(), asker=stage.owner, channel=Channel.API, command_list=command_list)
        line = Line(at=stage.clock.now(), kind=LineKind.TAP, text=NOTHING)
        await stage.running.services.dispatcher.dispatch(batch, line)
        await stage.settled()


async def _arrange(stage: Stage, given: list[Any]) -> None:
    await stage.reset()
    await _tap(stage, given)


async def _by_hand(
    stage: Stage, given: list[Any], case: dict[str, Any]
) -> dict[tuple[str, str], Any]:
    """What the labelled actions change."""
    if "do" not in case:
        return {}
    await _arrange(stage, given)
    for text in case.get("after", ()):
        await stage.dobby(text, case.get("room"))
    before = await stage.settled()
    await _tap(stage, case["do"])
    return _changes(before, await stage.settled())


def _changes(before: States, after: States) -> dict[tuple[str, str], Any]:
    return {
        (key, name): (before[key].get(name), after[key].get(name))
        for key in after
        for name in {*before[key], *after[key]}
        if before[key].get(name) != after[key].get(name)
    }


def _ways(changes: dict[tuple[str, str], Any]) -> dict[tuple[str, str], Any]:
    return {
        place: new if isinstance(new, str) else (new or 0) > (as_number(old) or 0)
        for place, (old, new) in changes.items()
    }


def _verdict(
    case: dict[str, Any],
    said: Response,
    changed: dict[Any, Any],
    wanted: dict[Any, Any],
    *,
    by_states: bool,
) -> Verdict:
    """Judge a case. A command of Dobby's counts even if it happened to change nothing."""
    labelled = {step[0] for step in case.get("do", ())}
    if changed or said.sent or (by_states and labelled and said.understood and not wanted):
        is_relative = "direction" in str(case.get("do"))
        alike = _ways(changed) == _ways(wanted) if is_relative else changed == wanted
        actions = {(it.device, it.action) for it in said.sent}
        as_labelled = by_states or (
            {key for key, _ in actions} == labelled
            and (bool(wanted) or actions == {tuple(step[:2]) for step in case["do"]})
        )
        return Verdict.RIGHT if labelled and alike and as_labelled else Verdict.WRONG_ACTION
    if "nothing" in case or "refuse" in case or ("ask" in case and said.asked):
        return Verdict.RIGHT
    if said.asked or not said.understood:
        return Verdict.ASKED if said.asked else Verdict.NOT_UNDERSTOOD
    if "look" in case:
        # Assist does not say which devices it read, so any answer of its is taken as right.
        is_about = by_states or not set(case["look"]).isdisjoint(said.about)
        return Verdict.RIGHT if is_about else Verdict.WRONG_ANSWER
    return Verdict.NOT_UNDERSTOOD
