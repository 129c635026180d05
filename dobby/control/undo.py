"""Undo: ordinary requests that bring back what was observed before."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeAlias
from uuid import UUID

from dobby.control.dispatcher import CommandList
from dobby.readings.latest import View
from dobby.record import batches
from dobby.record.batches import Member
from dobby.record.writer import Record
from dobby.thread.batch_wording import some
from dobby.values.requests import Cause, Command, Outcome
from dobby.wording import NOTHING, Message, say, sentences

UNDO_WITHIN = timedelta(hours=1)
_UNSEEN_RESULTS = (Outcome.NOT_KNOWN, Outcome.UNVERIFIABLE)
_Reason: TypeAlias = Callable[[Message], Message]  # Says why some devices were left alone.


async def undoing(record: Record, view: View, batch: UUID | None, now: datetime) -> CommandList:
    await record.flush()  # A change by hand may still be on its way to the record.
    runs = await batches.repeats(record.queries, batch, now - UNDO_WITHIN) if batch else []
    members = await batches.members(record.queries, runs)
    if not batch or not members:
        return CommandList(remarks=[say("There is nothing from the last hour to undo.")])
    if any(it.is_undo for it in members if it.batch == batch):
        return CommandList(
            remarks=[say("That was an undo itself. Say what you would like instead.")]
        )
    sent: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        went = member.ending is None or member.ending.outcome is not Outcome.REFUSED
        if member.expectation and went and member.device in view.house.devices:
            sent[member.device].append(member)
    if not sent:
        return CommandList(remarks=[say("Nothing was sent for that, so there is nothing to undo.")])

    commands: list[Command] = []
    left: dict[tuple[_Reason, Message], list[str]] = defaultdict(list)
    for key, own in sent.items():
        result = _commands_to_undo(key, _since_it_last_changed(own), view)
        if isinstance(result, list):
            commands += result
        else:
            never = view.house.devices[key].kind.never
            left[result, never.answer if never and result is _cannot else NOTHING].append(key)
    remarks = [
        sentences(reason(some(view.house, keys)), more) for (reason, more), keys in left.items()
    ]
    preface = say("Undoing that.") if commands else NOTHING
    return CommandList(commands, preface, remarks, Cause("undo", batch), list(sent))


def _since_it_last_changed(members: list[Member]) -> list[Member]:
    """If a request was repeated, from the last run that found something to change."""
    changing = [it for it in members if it.expectation and not it.expectation.met_by(it.before)]
    run = (changing or members)[-1].batch
    return members[next(at for at, it in enumerate(members) if it.batch == run) :]


def _commands_to_undo(key: str, members: list[Member], view: View) -> list[Command] | _Reason:
    """The commands that would put one device back, or why there are none."""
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
        return _cannot
    if any(it.overtaken for it in members) and not any(it.touched for it in members):
        return _overtaken
    if state and not pending and all(state.get(name) == before.get(name) for name in fields):
        return _not_needed
    # A device out of reach has no state to compare, and the request itself will say so.
    moved_on = state and not pending and not all(it.met_by(state) for it in expected if it.values)
    if moved_on or any(member.touched for member in members):
        return _changed_since
    return [Command(key, action, arguments) for action, arguments in steps]


def _cannot(devices: Message) -> Message:
    return say("I can't undo that for {devices}.", devices=devices)


def _overtaken(devices: Message) -> Message:
    return say(
        "A newer request has been made of {devices} since, so I left that alone.", devices=devices
    )


def _not_needed(devices: Message) -> Message:
    return say("Nothing needs putting back for {devices}.", devices=devices)


def _changed_since(devices: Message) -> Message:
    return say("Something has changed {devices} since, so I left that alone.", devices=devices)
