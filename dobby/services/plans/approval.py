"""Plans that wait: who may press Proceed, and what comes of it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import reduce
from uuid import uuid4

from dobby.control.trust import Trust
from dobby.house import rights
from dobby.house.ai_limits import preset_for, unknown_preset
from dobby.house.sections import PROPOSALS_LAST, Preset
from dobby.proposals.service import ProposalKind, Proposals
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.schedules.service import Schedules
from dobby.services.plans.plan_runner import PlanProgress, PlanRunner
from dobby.services.plans.step_runner import RIGHTS, StepRunner
from dobby.services.plans.steps import (
    PLANS,
    AwayStep,
    ChangeStep,
    CommandStep,
    MessageStep,
    Plan,
    ScheduleStep,
    Secrecy,
    Step,
    ToolStep,
    binding,
)
from dobby.standing.edits import Edit
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.watches.service import Watches
from dobby.wording import NOTHING, Message, capitalised, say, say_plural, sentences

KIND = "plan"
MOST_STEPS = 50
_MOST_WAITING = 10  # For one person. The oldest make way.


class Plans(ProposalKind):
    """The kind of proposal that holds a plan."""

    def __init__(
        self,
        *,
        proposals: Proposals,
        step_runner: StepRunner,
        plan_runner: PlanRunner,
        schedules: Schedules,
        watches: Watches,
        trust: Trust,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self._proposals = proposals
        self._step_runner = step_runner
        self._plan_runner = plan_runner
        self._schedules = schedules
        self._watches = watches
        self._trust = trust
        self._readings = readings
        self._record = record
        self._clock = clock
        proposals.handlers[KIND] = self

    async def offer(
        self,
        asker: Asker,
        plans: Sequence[Sequence[Step]],
        secrecy: Secrecy,
        *,
        for_owners: bool = False,
        by_ai: bool = True,
    ) -> list[Proposal]:
        now, new = self._clock.now(), []
        for steps in plans:
            plan = replace(
                self._new_plan(asker, steps, secrecy), for_owners=for_owners, by_ai=by_ai
            )
            title = say("{steps}.", steps=_in_order(steps))
            payload = PLANS.dump_python(plan, mode="json", by_alias=True)
            new.append(
                Proposal(at=now, kind=KIND, subject=str(uuid4()), title=title, payload=payload)
            )
        older, titles = self.asked_by(asker), () if by_ai else [it.title for it in new]
        repeated = [it.id for it in older if it.title in titles]
        rest = [it.id for it in older if it.id not in repeated]
        return await self._proposals.add(
            new, repeated + rest[: max(0, len(rest) + len(new) - _MOST_WAITING)]
        )

    async def run_on_trust(
        self, asker: Asker, steps: Sequence[Step], secrecy: Secrecy, reply: Line
    ) -> Line:
        """Run steps with no proposal. They are shown and run just as a proposal's are."""
        progress = PlanProgress(
            id=uuid4(), presser=asker, plan=self._new_plan(asker, steps, secrecy)
        )
        edit = progress.plan.saying(say("On your trust: {steps}.", steps=_in_order(steps)))
        reply = replace(reply, text=edit.text, devices=edit.devices, audience=edit.audience)
        edit += Edit(documents=((self._plan_runner.store, progress),))
        await edit.commit(self._record, reply)
        await self._plan_runner.start(progress.id)
        return reply

    def asked_by(self, asker: Asker) -> list[Proposal]:
        waiting = filter(self._proposals.is_current, self._proposals.of_kind(KIND))
        return [it for it in waiting if _plan(it).asker.people == asker.people]

    def may_trust(self, asker: Asker, proposal: Proposal) -> bool:
        """Whether to offer a trust window with Proceed: only on the asker's own proposal."""
        if proposal.kind != KIND or not self._trust.may_have(asker):
            return False
        plan = _plan(proposal)
        return plan.asker.people == asker.people and not (plan.for_owners or plan.asker.agent)

    def is_for(self, asker: Asker, proposal: Proposal) -> bool:
        return not self.why_not_for(asker, proposal)

    def why_not_for(self, asker: Asker, proposal: Proposal) -> Message:
        """Why the asker cannot answer the proposal, or nothing if they can."""
        plan, house = _plan(proposal), self._readings.house
        view = self._readings.view(asker.person)
        if asker.agent:
            return say("An agent cannot answer a proposal. Ask a person to press Proceed in Dobby.")
        if not rights.may_change_things(asker):
            return say("This token is read-only, so it cannot answer a proposal. Use a full one.")
        if plan.for_owners and not rights.may_change_house_file(asker, house):
            return say("A review's proposal takes an owner. Ask one to press Proceed.")
        if view.reader.own_only and plan.asker.person != asker.person:
            return say("That proposal is somebody else's, and you can answer only your own.")
        if any(key not in house.devices for key in plan.bound):
            return say("A device in that proposal is no longer in the house. Ask again without it.")
        if not plan.is_seen_in(view):
            return say(
                "That proposal is about something that is not shared with you. Ask an owner."
            )
        if objection := self._lack_of_rights(plan, asker):
            return sentences(
                say("You cannot agree to this yourself."),
                objection.reason,
                say("Ask somebody who may do it to press Proceed."),
            )
        return NOTHING

    def expires(self, proposal: Proposal) -> datetime:
        return datetime.fromisoformat(proposal.payload["expires"])

    def steps(self, proposal: Proposal) -> list[Message]:
        return [capitalised(step.says) for step in _plan(proposal).steps]

    def declined(self, proposal: Proposal) -> Edit:
        return _plan(proposal).saying(say("Declined: {proposal}", proposal=proposal.title))

    async def carry_out(self, asker: Asker, proposal: Proposal) -> Edit:
        plan, house = _plan(proposal), self._readings.house
        if plan.has_drifted(self._readings):
            raise Failure(say("The house file has changed what those steps would mean. Ask again."))
        is_advised = plan.by_ai and preset_for(house, plan.asker.people) is Preset.ADVISE
        if is_advised or (not plan.for_owners and self._lack_of_rights(plan, plan.asker)):
            raise Failure(unknown_preset(house) or _no_longer_allowed(plan))
        for step in (it for it in plan.steps if isinstance(it, ScheduleStep)):
            await self._schedules.study(step.tasks[0])
        progress = PlanProgress(id=proposal.id, presser=asker, plan=plan)
        text = say("Proceed: {proposal}", proposal=proposal.title)
        if len(plan.steps) > 1:
            text = say_plural("Proceed: {count} step.", "Proceed: {count} steps.", len(plan.steps))
        return plan.saying(text) + Edit(documents=((self._plan_runner.store, progress),))

    async def follow_through(self, _asker: Asker, proposal: Proposal, _line: Line) -> Line:
        return await self._plan_runner.start(proposal.id)

    def _new_plan(self, asker: Asker, steps: Sequence[Step], secrecy: Secrecy) -> Plan:
        house = self._readings.house
        lasts = house.model.proposals_last if house.model else PROPOSALS_LAST
        return Plan(
            asker=asker,
            steps=tuple(steps),
            bound={key: binding(key, house) for it in steps for key in self._devices(it)},
            scale=self._readings.locale.scale,
            expires=self._clock.now() + timedelta(seconds=lasts),
            secrecy=secrecy,
        )

    def _lack_of_rights(self, plan: Plan, asker: Asker) -> Refusal | None:
        objections = self._step_runner.objections(plan.steps, asker)
        return next((it for it in objections if it and it.rule in RIGHTS), None)

    def _devices(self, step: Step) -> Sequence[str]:
        house = self._readings.house
        match step:
            case CommandStep():
                return [step.command.device]
            case ToolStep() | MessageStep() | AwayStep():
                return ()
            case ScheduleStep():
                return [key for task in step.tasks for key in task.devices(house)]
            case ChangeStep():
                items = (
                    *self._schedules.store.among([step.item]),
                    *self._watches.store.among([step.item]),
                )
                return [key for it in items for key in it.devices(house) if key in house.devices]


def _in_order(steps: Sequence[Step]) -> Message:
    return reduce(
        lambda earlier, later: say("{first}; then {second}", first=earlier, second=later),
        (step.says for step in steps),
    )


def _no_longer_allowed(plan: Plan) -> Message:
    person = plan.asker.speaker
    why = say("{person} may no longer ask for that, so nothing was done.", person=person)
    if plan.by_ai:
        why = say("{person} may no longer have the AI do that, so nothing was done.", person=person)
    return sentences(
        why, say("Decline it, and use a card or a plain command if you want it yourself.")
    )


def _plan(proposal: Proposal) -> Plan:
    return PLANS.validate_python(proposal.payload)
