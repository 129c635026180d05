"""Starting a review, and stopping a turn, a plan or trust, outside a conversation."""

from dataclasses import dataclass, replace
from uuid import UUID

from dobby.ai.open_turns import OpenTurns
from dobby.ai.reviews import LONGEST_PROBLEM, Problem, Reviews
from dobby.control.trust import Trust
from dobby.house import rights
from dobby.readings.latest import View
from dobby.record import commands
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.services.plans.plan_runner import PlanRunner
from dobby.standing.edits import Edit
from dobby.thread.wording import MARKS, reads
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.watches.breaches import Breaches
from dobby.wording import Message, say, speaker_label, verbatim


@dataclass(frozen=True, kw_only=True)
class AiControls:
    """What the buttons "Look into this", "Stop" and "End trust" do."""

    reviews: Reviews
    open_turns: OpenTurns
    plan_runner: PlanRunner
    trust: Trust
    breaches: Breaches
    record: Record
    clock: Clock

    def problem_of_device(self, key: str, view: View) -> Problem | None:
        """Return a device's state as a problem to review, if this person can see the device."""
        if key not in view.house.devices:
            return None
        return _problem(reads(view.house.devices[key], view[key], view.locale), key)

    async def problem_of_breach(self, key: UUID, view: View) -> Problem | None:
        """Return a breach as a problem to review, if this person can see it."""
        breach = await self.breaches.store.find(key)
        if (
            breach
            and self.breaches.sees(view.person, breach)
            and breach.device in view.house.devices
        ):
            return _problem(breach.text, breach.device)
        return None

    async def problem_of_command(self, key: UUID, view: View) -> Problem | None:
        """Return a command as a problem to review, if it has ended and this person can see it."""
        story = await commands.story(self.record.queries, view.reader, key)
        if not (story and story.outcomes and story.intended.device in view.house.devices):
            return None
        text = say(
            "{device}, whose command at {date} ended {outcome}: {reason}",
            device=view.house.devices[story.intended.device].called,
            date=view.locale.when(story.intended.at),
            outcome=MARKS[story.outcomes[-1].outcome],
            reason=story.outcomes[-1].reason,
        )
        return _problem(text, story.intended.device)

    async def start_review(self, asker: Asker, problem: Problem) -> Line | Refusal:
        """Start a review, and return the line that announces it."""

        async def announce(text: Message, devices: tuple[str, ...], run: UUID) -> Line:
            line = Edit(text, devices).by(asker, self.clock.now())
            line = replace(line, kind=LineKind.REVIEW, detail={"run": run})
            await self.record.commit(line)
            return line

        return await self.reviews.start(asker, problem, announce)

    def stop_turn(self, asker: Asker, key: UUID) -> Refusal | None:
        turn = next((it for it in self.open_turns.seen_by(asker.person) if it.id == key), None)
        if turn is None:
            return Refusal(say("The AI is no longer working on that."))
        if not self.open_turns.may_stop(asker, turn):
            why = say(
                "That is {person}'s. Ask them, or an adult.",
                person=speaker_label(turn.asker.speaker),
            )
            return Refusal(why, "role")
        self.open_turns.stop(asker, turn)
        return None

    def stop_plan(self, asker: Asker, key: UUID) -> Refusal | None:
        if key not in (plan.id for plan in self.plan_runner.within_reach_of(asker)):
            return Refusal(say("That is no plan of yours with a step still to come."))
        self.plan_runner.halt(key, asker)
        return None

    def end_trust(self, asker: Asker, person: str) -> int | Refusal:
        """End a person's trust windows, and return how many there were."""
        if not rights.may_change_things(asker):
            return Refusal(say("This token is read-only."), "read_only")
        if windows := [it for it in self.trust.within_reach_of(asker) if it.asker.person == person]:
            self.trust.end(windows)
            text = say(
                "Ended the trust for {person}.", person=speaker_label(windows[0].asker.speaker)
            )
            self.record.enqueue(Edit(text).by(asker, self.clock.now()))
        return len(windows)


def _problem(text: Message, device: str) -> Problem:
    if len(english := str(text)) > LONGEST_PROBLEM:
        text = verbatim(english[:LONGEST_PROBLEM])  # Only a device's own words run so long.
    return Problem(text, (device,))
