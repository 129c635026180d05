"""Why a command ended as it did. Each reason follows its outcome's mark in the thread."""

from collections.abc import Iterable

from dobby.control.pending_command import PendingCommand
from dobby.house.sections import Device
from dobby.thread.wording import described
from dobby.values.reports import State
from dobby.values.text import listing
from dobby.wording import duration


def confirmed(device: Device, pending: PendingCommand, state: State) -> str:
    expect = pending.expect
    clauses = [
        expect.means or f"{device.called} {device.verb} {described(device, state, *expect.values)}"
    ]
    if expect.rounded_in(state):
        clauses.append("its nearest")
    also_changed = [
        name
        for name, before in expect.starts_from.items()
        if name not in expect.values and state.get(name) != before
    ]
    if others := described(device, state, *also_changed):
        clauses.append(f"and now {others}")
    if pending.outcome:
        clauses.append("later than expected")
    return f"{', '.join(clauses)}."


def not_known(device: Device, pending: PendingCommand, state: State) -> str:
    expect, within = pending.waits_for or pending.expect, duration(pending.expect.within)
    sentences = [f"{device.called} did not report the change within {within}."]
    if not expect.means and (still := described(device, state, *expect.values)):
        sentences.append(f"It last reported being {still}.")
    if pending.timeout:
        sentences.append(f"Home Assistant said: {pending.timeout.rstrip('.')}.")
    if pending.waits_for:
        sentences.append("That had to come first, so the rest was not sent.")
    return " ".join(sentences)


def no_echo_to_expect(
    device: Device, pending: PendingCommand, state: State, older: Iterable[PendingCommand]
) -> str | None:
    """Why a silence may be no fault, for a command that Home Assistant took."""
    if pending.waits_for or not (pending.succeeded and state):
        return None
    expect, taken = pending.expect, f"Home Assistant took the request, but {device.called}"
    unmet, reads = expect.unmet_in(state), described(device, state, *expect.values)
    if unmet and all(name in expect.optional and name not in state for name in unmet):
        return f"{taken} reports no {listing(unmet, 'or').replace('_', ' ')} to check it by."
    has_stayed = all(state.get(it) == expect.starts_from.get(it) for it in unmet)
    if (expect.may_not_move and has_stayed) if unmet else expect.rounded_in(state):
        return f"{taken} {device.verb} still {reads}, which may be its nearest."
    if not unmet and any(it.is_unanswered for it in older):
        return f"{taken} has reported nothing since it was {reads}, before the last one."
    return None
