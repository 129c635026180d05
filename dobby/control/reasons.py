"""Why a command ended as it did. Each reason follows its outcome's mark in the thread."""

from collections.abc import Iterable

from dobby.control.pending_command import PendingCommand
from dobby.house.device import Device
from dobby.readings.reading import field_label
from dobby.thread.wording import described, state_clause
from dobby.values.reports import State
from dobby.wording import Message, duration, full_stop, one_of, say, sentences


def confirmed(device: Device, pending: PendingCommand, state: State) -> Message:
    expect = pending.expect
    clause = expect.means or state_clause(device, described(device, state, *expect.values))
    if expect.rounded_in(state):
        clause = say("{confirmation}, its nearest", confirmation=clause)
    also_changed = [
        name
        for name, before in expect.starts_from.items()
        if name not in expect.values and state.get(name) != before
    ]
    if others := described(device, state, *also_changed):
        clause = say("{confirmation}, and now {state}", confirmation=clause, state=others)
    if pending.outcome:
        clause = say("{confirmation}, later than expected", confirmation=clause)
    return full_stop(clause)


def failed(device: Device, pending: PendingCommand, state: State) -> Message:
    """For a device that reports a fault, as a jammed lock does."""
    return full_stop(state_clause(device, described(device, state, *pending.expect.values)))


def not_known(device: Device, pending: PendingCommand, state: State) -> Message:
    expect = pending.waits_for or pending.expect
    silence = say(
        "{device} did not report the change within {length}",
        device=device.called,
        length=duration(pending.expect.within),
    )
    said = [full_stop(silence)]
    if not expect.means and (still := described(device, state, *expect.values)):
        said.append(say("It last reported being {state}.", state=still))
    if pending.timeout:
        said.append(home_assistant_said(pending.timeout))
    if pending.waits_for:
        said.append(say("That had to come first, so the rest was not sent."))
    return sentences(*said)


def no_echo_to_expect(
    device: Device, pending: PendingCommand, state: State, older: Iterable[PendingCommand]
) -> Message | None:
    """Why a silence may be no fault, for a command that Home Assistant took."""
    if pending.waits_for or not (pending.succeeded and state):
        return None
    expect = pending.expect
    unmet, reads = expect.unmet_in(state), described(device, state, *expect.values)
    if unmet and all(name in expect.optional and name not in state for name in unmet):
        return say(
            "Home Assistant took the request, but {device} reports no {fields} to check it by.",
            device=device.called,
            fields=one_of(field_label(device, name) for name in unmet),
        )
    has_stayed = all(state.get(name) == expect.starts_from.get(name) for name in unmet)
    if (expect.may_not_move and has_stayed) if unmet else expect.rounded_in(state):
        return _has_not_moved(device, reads)
    if not unmet and any(other.is_unanswered for other in older):
        return say(
            "Home Assistant took the request, but {device} has reported nothing since it was"
            " {state}, before the last one.",
            device=device.called,
            state=reads,
        )
    return None


def _has_not_moved(device: Device, state: Message) -> Message:
    if device.verb == "are":
        return say(
            "Home Assistant took the request, but {device} are still {state}, which may be its"
            " nearest.",
            device=device.called,
            state=state,
        )
    return say(
        "Home Assistant took the request, but {device} is still {state}, which may be its nearest.",
        device=device.called,
        state=state,
    )


def house_file_changed(device: Message) -> Message:
    return say("the house file changed before {device} reported.", device=device)


def home_assistant_said(error: str) -> Message:
    return say("Home Assistant said: {error}.", error=error.rstrip("."))
