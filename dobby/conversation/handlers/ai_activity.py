"""Starting a review, and stopping whatever the AI is doing or may do."""

from dataclasses import dataclass
from uuid import UUID

from dobby.ai.open_turns import OpenTurns
from dobby.ai.reviews import Problem, Reviews
from dobby.control.trust import Trust
from dobby.conversation.exchange import Exchange
from dobby.house import rights
from dobby.record.entries import Line
from dobby.services.plans.plan_runner import PlanRunner
from dobby.understanding.intents import StartReview
from dobby.values.decisions import Refusal
from dobby.values.requests import Channel
from dobby.wording import Message, say, verbatim

_VAGUE = ("", "this", "that", "it")


@dataclass(frozen=True, kw_only=True)
class AiActivityHandler:
    """Reviews, turns, running plans and trust windows."""

    reviews: Reviews
    open_turns: OpenTurns
    plan_runner: PlanRunner
    trust: Trust

    async def start_review(self, exchange: Exchange, intent: StartReview) -> Line:
        exchange.close_question()
        if intent.problem.casefold() in _VAGUE:
            return await exchange.tell(
                say("Say what is wrong, such as “look into why the hall is cold”.")
            )

        async def announce(text: Message, devices: tuple[str, ...], run: UUID) -> Line:
            return await exchange.tell(text, devices, run=run, via=Channel.MODEL)

        started = await self.reviews.start(
            exchange.asker, Problem(verbatim(intent.problem)), announce
        )
        return await exchange.tell(started.reason) if isinstance(started, Refusal) else started

    async def stop_ai(self, exchange: Exchange) -> Line:
        """The pipeline ends the speaker's open turns, once this reply is written."""
        if self.open_turns.asked_by(exchange.asker):
            return await exchange.tell(say("All right."))
        if self.reviews.running_for(exchange.asker.person):
            return await self.stop_review(exchange)
        return await exchange.tell(say("The AI is not working on a message of yours."))

    async def stop_review(self, exchange: Exchange) -> Line:
        asker, reviews = exchange.asker, self.reviews
        exchange.close_question()
        running = [run for run in reviews.running_for(asker.person) if reviews.may_stop(asker, run)]
        if not running:
            return await exchange.tell(say("No review of yours is under way."))
        try:
            return await exchange.tell(say("Stopping the review."))
        finally:  # With the record down too.
            for run in [run for run in running if run.person == asker.person] or running:
                reviews.stop(asker, run)

    async def stop_plan(self, exchange: Exchange) -> Line:
        exchange.close_question()
        if not (running := self.plan_runner.within_reach_of(exchange.asker)):
            return await exchange.tell(say("No plan of yours is running."))
        for progress in running:
            self.plan_runner.halt(progress.id, exchange.asker)
        return await exchange.tell(say("No further step of it will run."))

    async def end_trust(self, exchange: Exchange) -> Line:
        exchange.close_question()
        if not rights.may_change_things(exchange.asker) or not (
            windows := self.trust.within_reach_of(exchange.asker)
        ):
            return await exchange.tell(say("You have no trust window open."))
        self.trust.end(windows)
        return await exchange.tell(
            say("Trust has ended. The AI's commands wait for Proceed again.")
        )
