"""The one way from a request to Home Assistant: intended, checked, accepted, and only then sent."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, TypeAlias
from uuid import UUID, uuid5

from dobby.control import events
from dobby.control.checkpoint import NO_DEVICE, check
from dobby.control.decision import rehearsed
from dobby.control.device_runner import DeviceRunner
from dobby.control.outcome_writer import OutcomeWriter
from dobby.control.quiet_hours import check_quiet_hours
from dobby.control.scene_check import check_members, look_up_scenes
from dobby.control.supervisor import Supervisor
from dobby.control.trust import Trust
from dobby.control.voice_check import check_reach, needs_looking_up
from dobby.hass.inventory import Inventory
from dobby.hass.link import Link
from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.record.entries import Acceptance, Ending, Entry, Line, LineKind
from dobby.record.writer import Record
from dobby.thread.batch_wording import intentions
from dobby.thread.wording import outcome_line
from dobby.values.clock import Clock
from dobby.values.decisions import UNSEEN, Instruction, Refusal
from dobby.values.requests import FRESH_FOR, Asker, Cause, Channel, Command, Outcome, Request
from dobby.wording import NOTHING, Message, say, sentences


@dataclass(frozen=True, slots=True)
class CommitExtras:
    """What a commit hook adds to a batch's reply and to its commit."""

    remarks: Sequence[Message] = ()
    entries: Sequence[Entry] = ()


# What must be committed with the acceptances, or not at all. The commit is made inside its block.
CommitHook: TypeAlias = Callable[[Sequence["Decision"]], AbstractContextManager[CommitExtras]]


@dataclass(frozen=True, slots=True)
class CommandList:
    """Commands that were asked for together, and what the reply should say around them."""

    commands: Sequence[Command] = ()
    preface: Message = NOTHING
    remarks: Sequence[Message] = ()
    cause: Cause | None = None
    about: Sequence[str] = ()  # Devices that the remarks name.
    heading: Message = NOTHING  # Unlike the preface, it is said even if every command is refused.
    commit_hook: CommitHook = lambda _decisions: nullcontext(CommitExtras())

    def worded(self, middle: Message = NOTHING) -> Message:
        return sentences(self.heading, self.preface, middle, *self.remarks)


@dataclass(frozen=True, slots=True)
class Decision:
    """A request, and whether it was accepted."""

    request: Request
    verdict: Acceptance | Refusal

    @property
    def refusal(self) -> Refusal | None:
        return self.verdict if isinstance(self.verdict, Refusal) else None

    @property
    def instruction(self) -> Instruction | Refusal:
        return self.verdict.instruction if isinstance(self.verdict, Acceptance) else self.verdict

    @property
    def is_sent(self) -> bool:
        return isinstance(self.verdict, Acceptance) and self.verdict.instruction.call is not None


class _Accepted:
    """A batch's instructions so far. Each request is judged by what those before it will do."""

    def __init__(self) -> None:
        self._by_device: dict[str, dict[UUID, Instruction]] = defaultdict(dict)

    def note(self, request: Request, verdict: Instruction | Refusal) -> None:
        if isinstance(verdict, Instruction):
            self._by_device[request.device][request.id] = verdict

    def preceding(self, request: Request) -> Request:
        earlier = self._by_device.get(request.device)
        return replace(request, earlier=dict(earlier)) if earlier else request


@dataclass(frozen=True, slots=True, kw_only=True)
class Batch:
    """A list of commands, with who asked for it and by which channel."""

    id: UUID
    asker: Asker
    channel: Channel
    command_list: CommandList
    asked_at: datetime | None = None  # If that was a while ago, as it is after a model's turn.
    made_by_hand: bool = False  # A schedule counts as words unless it was.

    def command(self, index: int) -> UUID:
        return uuid5(self.id, str(index))

    @property
    def reply(self) -> UUID:
        return uuid5(self.id, "reply")

    @property
    def as_words(self) -> bool:
        by_hand = self.made_by_hand or self.channel in (Channel.CARD, Channel.API)
        return self.asker.agent or not by_hand


class Dispatcher:
    """Checks, records and sends batches of commands, for every channel."""

    def __init__(
        self,
        *,
        supervisor: Supervisor,
        outcome_writer: OutcomeWriter,
        trust: Trust,
        link: Link,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self._trust = trust
        self._link = link
        self.ended = outcome_writer.ended
        self._outcome_writer = outcome_writer
        self._supervisor = supervisor
        self._readings = readings
        self._record = record
        self._clock = clock

    async def dispatch(
        self, batch: Batch, reply: Line, *prompted_by: Line
    ) -> tuple[list[Decision], Line]:
        """Commit the batch, and then send its calls.

        `reply` gets its text here and is in the same commit, so that no outcome can precede it.
        """
        requests = self._requests(batch)
        devices = {request.id: request.device for request in requests}
        async with self._supervisor.locked(devices.values()) as runners:
            inventory = await self._inventory_for(requests)
            decisions: list[Decision] = []
            accepted = _Accepted()
            for request in map(accepted.preceding, requests):
                runner = runners.get(request.device)
                decisions.append(await self._decide(request, runner, batch, inventory))
                accepted.note(request, decisions[-1].instruction)
            entries = [*map(self._entry, decisions)]
            with batch.command_list.commit_hook(decisions) as extra:
                reply = self._worded(reply, batch, decisions, extra.remarks)
                await self._record.commit(
                    *(*prompted_by, *requests, *entries, reply, *extra.entries),
                    amend=lambda _: self._abandon(batch, requests),
                )
            refused = (entry for entry in entries if isinstance(entry, Ending))
            self._outcome_writer.expect(batch.id, batch.asker.person, devices, refused)
            for decision in decisions:
                if isinstance(decision.verdict, Acceptance):
                    await runners[decision.request.device].clear(
                        decision.request, decision.verdict.instruction
                    )
        return decisions, reply

    def rehearse(self, batch: Batch) -> list[Instruction | Refusal]:
        """The verdict on each command as things stand. Nothing is recorded or sent."""
        devices, accepted, verdicts = self._readings.house.devices, _Accepted(), []
        for request in map(accepted.preceding, self._requests(batch)):
            passed, key = self._check(request), request.device
            # A schedule is rehearsed when it is made, and what counts is the hour when it fires.
            if isinstance(passed, Request) and batch.channel is not Channel.SCHEDULE:
                passed = self._too_quiet(request) or passed
            verdict = (
                passed
                if isinstance(passed, Refusal)
                else rehearsed(devices[key], self._readings[key], passed)
            )
            accepted.note(request, verdict)
            verdicts.append(verdict)
        return verdicts

    def dismiss(self, device: str, asker: Asker) -> None:
        """Take a standing HELD or NOT KNOWN off a card."""
        self._supervisor.runners[device].tell(events.Dismissed(asker.person))

    def _requests(self, batch: Batch) -> list[Request]:
        now, commands = self._clock.now(), batch.command_list.commands
        reached = Counter(action for action, _ in {(it.action, it.device) for it in commands})
        return [
            Request(
                id=batch.command(index),
                at=now,
                deadline=now + FRESH_FOR,
                asker=batch.asker,
                channel=batch.channel,
                as_words=batch.as_words,
                cause=batch.command_list.cause,
                batch=batch.id,
                device=command.device,
                action=command.action,
                arguments=command.arguments,
                is_one_of_several=reached[command.action] > 1,
            )
            for index, command in enumerate(commands)
        ]

    def _has_members(self, request: Request) -> bool:
        device = self._readings.house.devices.get(request.device)
        return device is not None and device.kind.has_members

    async def _inventory_for(self, requests: list[Request]) -> Inventory | None:
        """Taken afresh for each batch, since a scene or a group can be edited at any time."""
        house = self._readings.house
        in_doubt = (it for it in requests if self._has_members(it) or needs_looking_up(it, house))
        is_needed = any(isinstance(self._check(it), Request) for it in in_doubt)
        return await look_up_scenes(self._link) if is_needed else None

    def _check(self, request: Request, house: House | None = None) -> Request | Refusal:
        today = self._readings.locale.date(self._clock.now())
        trusted = request.channel is Channel.MODEL and self._trust.covers(request.asker)
        return check(request, house or self._readings.house, today, trusted=trusted)

    def _too_quiet(self, request: Request) -> Refusal | None:
        return check_quiet_hours(
            request,
            asker=request.asker,
            channel=request.channel,
            house=self._readings.house,
            at=request.at,
            locale=self._readings.locale,
        )

    async def _decide(
        self,
        request: Request,
        runner: DeviceRunner | None,
        batch: Batch,
        inventory: Inventory | None,
    ) -> Decision:
        passed = self._check(request)
        if isinstance(passed, Refusal):
            return Decision(request, passed)
        if refusal := self._too_quiet(request):
            return Decision(request, refusal)
        if runner is None:
            return Decision(request, NO_DEVICE)
        if self._has_members(request) and (
            refusal := check_members(request, self._readings.house, inventory, self._check)
        ):
            return Decision(request, refusal)
        if needs_looking_up(request, self._readings.house) and (
            refusal := check_reach(request, self._readings.house, inventory)
        ):
            return Decision(request, refusal)
        if batch.asked_at and runner.last_asked and runner.last_asked > batch.asked_at:
            why = say(
                "A newer request for {device} came meanwhile. Ask again if need be.",
                device=runner.device.called,
            )
            return Decision(request, Refusal(why, "overtaken"))
        return Decision(passed, await runner.decide(passed))

    def _entry(self, decision: Decision) -> Entry:
        if isinstance(verdict := decision.verdict, Acceptance):
            return verdict
        now = self._clock.now()
        return Ending(decision.request.id, Outcome.REFUSED, now, verdict.reason, verdict.rule)

    def _abandon(self, batch: Batch, requests: list[Request]) -> None:
        """End requests whose commit seemed to fail and yet reached the record. None was sent."""
        outcome_writer, person = self._outcome_writer, batch.asker.person
        seen, entries = self._readings.view(person).house.devices, list[Entry]()
        outcome_writer.expect(
            batch.id, person, {it.id: it.device for it in requests if it.device in seen}
        )
        for request in requests:
            name = seen[request.device].called if request.device in seen else say("a device")
            why = say("the record failed during the request for {device}. Ask again.", device=name)
            ending = Ending(request.id, Outcome.REFUSED, self._clock.now(), why, "record")
            entries += [ending, outcome_line(ending, request.device, person)]
        outcome_writer.enqueue(*entries)

    def _worded(
        self, line: Line, batch: Batch, decisions: list[Decision], remarks: Sequence[Message]
    ) -> Line:
        house = self._readings.house
        command_list = replace(batch.command_list, remarks=[*batch.command_list.remarks, *remarks])
        verdicts = [(it.request.device, it.instruction) for it in decisions]
        rules = {it.request.id: it.refusal.rule for it in decisions if it.refusal}
        seen = [it.request for it in decisions if rules.get(it.request.id) != UNSEEN]
        detail: dict[str, Any] = {
            "refused": len(rules) == len(decisions) and next(iter(rules.values())),
            "partly": 0 < len(rules) < len(decisions),
            "cards": [it.device for it in seen if rules.get(it.id) == "hands_only"][:4],
            "undoable": any(_can_be_undone(it, house) for it in decisions),
        }
        asks = [it.refusal.choices for it in decisions if it.refusal and it.refusal.answers]
        if asks and line.kind is LineKind.REPLY:
            detail["answers"] = [*asks[0], say("Never mind")]
        return replace(
            line,
            at=self._clock.now(),
            text=(
                replace(command_list, preface=NOTHING) if detail["refused"] else command_list
            ).worded(intentions(house, verdicts)),
            devices=tuple(dict.fromkeys((*(it.device for it in seen), *command_list.about))),
            commands=tuple(it.id for it in seen),
            detail={**line.detail, **detail},
        )


def _can_be_undone(decision: Decision, house: House) -> bool:
    verdict, cause = decision.verdict, decision.request.cause
    if (
        isinstance(verdict, Refusal)
        or not verdict.instruction.call
        or (cause and cause.kind == "undo")
    ):
        return False
    device, expect = house.devices[decision.request.device], verdict.instruction.expect
    return not expect.met_by(verdict.before) and bool(
        device.kind.restore(verdict.before, expect.values)
    )
