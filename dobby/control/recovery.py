"""Picking up after a restart. Nothing is ever sent from here."""

from collections import defaultdict
from datetime import timedelta
from uuid import UUID

from dobby.control import reasons
from dobby.control.outcome_writer import OutcomeWriter
from dobby.control.pending_command import PendingCommand
from dobby.house.model import House
from dobby.record import batches, commands
from dobby.record.entries import Ending, Entry
from dobby.record.writer import Record
from dobby.thread.wording import outcome_line
from dobby.values.locale import Moment
from dobby.values.requests import Outcome
from dobby.wording import Message, say, the

_LONGEST_LATE_ECHO = timedelta(hours=5)  # Five of the longest deadline that a house file can give.


async def recover(
    record: Record, outcome_writer: OutcomeWriter, house: House, now: Moment
) -> dict[str, list[PendingCommand]]:
    """End what cannot go on, and give each device the commands that it may still answer."""
    pending_commands: dict[str, list[PendingCommand]] = defaultdict(list)
    entries: list[Entry] = []
    unfinished = await commands.unfinished(record.queries, now.at - _LONGEST_LATE_ECHO)
    await _resume_batches(
        record, outcome_writer, {it.batch for it in unfinished if it.outcome is None}
    )
    for command in unfinished:
        device = house.devices.get(command.device)
        call = command.accepted.call if command.accepted else None
        if command.accepted and device and (call is None or call["entity"] == device.entity):
            pending_commands[command.device].append(_pending(command, command.accepted, now))
        elif command.outcome is None:
            ending = _cut_off(command, device.called if device else the(command.device), now)
            entries += [ending, outcome_line(ending, command.device, command.person)]
    outcome_writer.enqueue(*entries)
    return pending_commands


async def _resume_batches(
    record: Record, outcome_writer: OutcomeWriter, open_batches: set[UUID]
) -> None:
    together: dict[UUID, list[batches.Member]] = defaultdict(list)
    for member in await batches.members(record.queries, open_batches):
        together[member.batch].append(member)
    for batch, members in together.items():
        devices = {member.id: member.device for member in members}
        outcome_writer.expect(
            batch, members[0].person, devices, (it.ending for it in members if it.ending)
        )


def _pending(
    command: commands.Unfinished, accepted: commands.Accepted, now: Moment
) -> PendingCommand:
    # Whether the call went out cannot be known, which is why it must not go again.
    return PendingCommand(
        id=command.id,
        person=command.person,
        says=accepted.says,
        expect=accepted.expectation,
        since=now.steady - max(0, (now.at - accepted.at).total_seconds()),
        sent=True,
        outcome=command.outcome,
        listening=command.outcome is not Outcome.HELD and not command.overtaken,
        contradicted=command.contradicted,
        on_card=None if command.cleared else command.reason,
    )


def _cut_off(command: commands.Unfinished, name: Message, now: Moment) -> Ending:
    if command.accepted:
        why = reasons.house_file_changed(name)
        return Ending(command.id, Outcome.NOT_KNOWN, now.at, why)
    # Only a record from a Dobby that committed the intent by itself can hold one of these.
    why = say(
        "Dobby stopped before it had accepted the request for {device}. Ask again if need be.",
        device=name,
    )
    return Ending(command.id, Outcome.REFUSED, now.at, why, "interrupted")
