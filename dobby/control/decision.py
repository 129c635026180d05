"""What an actor makes of a request: the rules that hold for every type, then the type's own."""

from dataclasses import replace

from pydantic import ValidationError

from dobby.house.sections import Device
from dobby.readings.reading import Reading
from dobby.thread.wording import abilities
from dobby.values.plans import UNREACHABLE, Plan, Refusal
from dobby.values.reports import Unknown
from dobby.values.requests import Request
from dobby.values.text import capital, first_problem


def out_of_reach(device: Device, why: Unknown) -> Refusal:
    mend = (
        "an owner can mend its binding" if why is Unknown.MISSING else "ask again once it is back"
    )
    return Refusal(
        f"I can't reach {device.called}: {why.why()}. Nothing was sent; {mend}.", UNREACHABLE
    )


def decide(device: Device, reading: Reading, request: Request) -> Plan | Refusal:
    situation = reading.situation(device)
    if situation is None:  # Home Assistant would answer "success" and do nothing.
        return out_of_reach(device, reading.unknown or Unknown.NO_STATE)
    if why := device.kind.forbids(situation.report):
        return Refusal(f"I won't move {device.called}: {why}.", "binding")
    if request.limits:
        situation = replace(
            situation, settings=device.model_copy(update=request.limits), whose="your"
        )
    action, offered = device.kind.action(request.action), reading.offered(device)
    if action is None or action not in offered:
        return Refusal(f"{capital(device.called)} can't do that. {abilities(offered)}", "hardware")
    try:
        arguments = action.arguments.model_validate(request.arguments)
    except ValidationError as error:
        return Refusal(
            f"I can't do that with {device.called}: {first_problem(error)}.", "arguments"
        )

    decision = action.decide(situation, arguments)
    if isinstance(decision, Refusal):
        return decision
    expect = replace(
        decision.expect.sharpened(reading.state),
        within=device.confirm_within or device.kind.confirm_within,
        verifiable=bool(decision.expect.values) and not reading.assumed,
    )
    return replace(decision, expect=expect)


def rehearsed(device: Device, reading: Reading, request: Request) -> Plan | Refusal:
    """A device that is out of reach still has a range, and a later request must keep to it."""
    verdict = decide(device, reading, request)
    if reading.report and not reading.reachable:
        guess = decide(device, replace(reading, unknown=None), request)
        if isinstance(guess, Refusal) and guess.rule == "range":
            return guess
    return verdict
