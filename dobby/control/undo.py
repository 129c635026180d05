"""Undo: ordinary requests that bring back what was observed before."""

from collections import defaultdict
from datetime import datetime, timedelta
from uuid import UUID

from dobby.control.dispatcher import CommandList
from dobby.readings.latest import View
from dobby.record import batches
from dobby.record.batches import Member
from dobby.record.writer import Record
from dobby.thread.batch_wording import some
from dobby.values.requests import Cause, Command, Outcome

UNDO_WITHIN = timedelta(hours=1)
_UNSEEN_RESULTS = (Outcome.NOT_KNOWN, Outcome.UNVERIFIABLE)


async def undoing(record: Record, view: View, batch: UUID | None, now: datetime) -> CommandList:
    await record.flush()  # A change by hand may still be on its way to the record.
    runs = await batches.repeats(record.queries, batch, now - UNDO_WITHIN) if batch else []
    members = await batches.members(record.queries, runs)
    if not batch or not members:
        return CommandList(remarks=["There is nothing from the last hour to undo."])
    if any(it.is_undo for it in members if it.batch == batch):
        return CommandList(remarks=["That was an undo itself. Say what you would like instead."])
    sent: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        went = member.ending is None or member.ending.outcome is not Outcome.REFUSED
        if member.expectation and went and member.device in view.house.devices:
            sent[member.device].append(member)
    if not sent:
        return CommandList(remarks=["Nothing was sent for that, so there is nothing to undo."])

    commands: list[Command] = []
    left: dict[str, list[str]] = defaultdict(list)
    for key, own in sent.items():
        if isinstance(way_back := _way_back(key, _since_it_last_changed(own), view), str):
            left[way_back].append(key)
        else:
            commands += way_back
    remarks = [why.format(some(view.house, keys)) for why, keys in left.items()]
    return CommandList(
        commands, "Undoing that." if commands else "", remarks, Cause("undo", batch), list(sent)
    )


def _since_it_last_changed(members: list[Member]) -> list[Member]:
    """If a request was repeated, from the last run that found something to change."""
    changing = [it for it in members if it.expectation and not it.expectation.met_by(it.before)]
    run = (changing or members)[-1].batch
    return members[next(at for at, it in enumerate(members) if it.batch == run) :]


def _way_back(key: str, members: list[Member], view: View) -> list[Command] | str:
    """The requests, or why there are none, with {} for the device's name."""
    state, before = view[key].state, members[0].before
    expected = [member.expectation for member in members if member.expectation]
    fields = {name for expectation in expected for name in expectation.values}
    # Without a confirmation or an error, the reading may not show what the command did.
    pending = any(it.ending is None or it.ending.outcome in _UNSEEN_RESULTS for it in members)
    steps = view.house.devices[key].kind.restore(before, fields)
    if all(it.direction and it.values for it in expected):  # What only steps, steps back.
        steps = [
            (f"set_{name}", {"change": "down" if it.direction > 0 else "up"})
            for it in expected
            for name in it.values
        ]
    if not steps:
        never = view.house.devices[key].kind.never
        return f"I can't undo that for {{}}. {never.answer if never else ''}".strip()
    if any(it.overtaken for it in members) and not any(it.touched for it in members):
        return "A newer request has been made of {} since, so I left that alone."
    if state and not pending and all(state.get(name) == before.get(name) for name in fields):
        return "Nothing needs putting back for {}."
    # A device out of reach has no state to compare, and the request itself will say so.
    moved_on = state and not pending and not all(it.met_by(state) for it in expected if it.values)
    if moved_on or any(member.touched for member in members):
        return "Something has changed {} since, so I left that alone."
    return [Command(key, action, arguments) for action, arguments in steps]
