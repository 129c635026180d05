"""What an actor makes of a request: the rules that hold for every type, then the type's own."""

from dataclasses import replace

from pydantic import ValidationError

from dobby.house.device import Device
from dobby.readings.reading import Reading
from dobby.thread.wording import abilities
from dobby.values.decisions import UNREACHABLE, Expectation, Instruction, Prerequisite, Refusal
from dobby.values.reports import State, Unknown
from dobby.values.requests import Request
from dobby.values.text import first_problem
from dobby.wording import say, sentences


def out_of_reach(device: Device, why: Unknown) -> Refusal:
    if why is Unknown.MISSING:
        advice = say("Nothing was sent; an owner can mend its binding.")
    else:
        advice = say("Nothing was sent; ask again once it is back.")
    cause = say("I can't reach {device}: {why}.", device=device.called, why=why.why())
    return Refusal(sentences(cause, advice), UNREACHABLE)


def decide(device: Device, reading: Reading, request: Request) -> Instruction | Refusal:
    state = _after_earlier_steps(device, reading.state, request)
    situation = reading.situation(device)
    if situation is None:  # Home Assistant would answer "success" and do nothing.
        return out_of_reach(device, reading.unknown or Unknown.NO_STATE)
    situation = replace(situation, state=state, is_one_of_several=request.is_one_of_several)
    if why := device.kind.forbids(situation.report):
        return Refusal(
            say("I won't move {device}: {why}.", device=device.called, why=why), "binding"
        )
    if request.limits:
        situation = replace(
            situation, settings=device.model_copy(update=request.limits), is_narrowed=True
        )
    action, offered = device.kind.action(request.action), reading.offered(device)
    if action is None or action not in offered:
        unable = say("{device} can't do that.", device=device.called)
        return Refusal(sentences(unable, abilities(offered)), "hardware")
    try:
        arguments = action.arguments.model_validate(request.arguments)
    except ValidationError as error:
        return Refusal(
            say(
                "I can't do that with {device}: {why}.",
                device=device.called,
                why=first_problem(error),
            ),
            "arguments",
        )

    decision = action.decide(situation, arguments)
    if isinstance(decision, Refusal):
        return decision
    expect = replace(
        decision.expect.sharpened(state),
        within=reading.deadline(device),
        verifiable=decision.expect.verifiable
        and bool(decision.expect.values)
        and not reading.assumed,
    )
    first = decision.first or _step_to_wait_for(device, reading.state, request, decision)
    return replace(decision, expect=expect, first=first)


def _after_earlier_steps(device: Device, state: State, request: Request) -> State:
    """The state that the batch's earlier commands will leave, if they work.

    A lock, a garage or an alarm is always judged as it reads, and so are a list's items.
    """
    if device.kind.secures or not (state and request.earlier):
        return state
    wanted = {
        name: value
        for instruction in request.earlier.values()
        for name, value in instruction.expect.targets.items()
        if ":" not in name
    }
    return {name: value for name, value in {**state, **wanted}.items() if value is not None}


def _step_to_wait_for(
    device: Device, state: State, request: Request, instruction: Instruction
) -> Prerequisite | None:
    """The latest earlier command that changes a leading field, unless this one takes its place."""
    for command, earlier in reversed(list(request.earlier.items())):
        changing = [it for it in earlier.expect.unmet_in(state) if it in device.kind.leading]
        if changing and earlier.call and earlier.expect.verifiable:
            awaited = Expectation({name: earlier.expect.values[name] for name in changing})
            is_needed = instruction.call and not instruction.expect.replaces(earlier.expect)
            return Prerequisite(awaited, command=command) if is_needed else None
    return None


def rehearsed(device: Device, reading: Reading, request: Request) -> Instruction | Refusal:
    """As `decide`, but an unreachable device's range and questions come before its absence."""
    verdict = decide(device, reading, request)
    if reading.report and not reading.reachable:
        guess = decide(device, replace(reading, unknown=None), request)
        if isinstance(guess, Refusal) and (guess.rule == "range" or guess.answers):
            return guess
    return verdict
