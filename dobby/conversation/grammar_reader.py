"""Reading an utterance with the parsers that need no language model."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from uuid import UUID

from dobby.ai import briefs
from dobby.ai.open_turns import OpenTurns
from dobby.ai.tool_selection import ToolSelector
from dobby.conversation.exchange import Exchange
from dobby.conversation.learning import Learner
from dobby.kitchen_timers.service import KitchenTimers
from dobby.proposals.service import Proposals
from dobby.readings.latest import View
from dobby.reminders.service import Reminders
from dobby.services.plans.approval import Plans
from dobby.services.standing import StandingItems
from dobby.standing.absences import Absences
from dobby.understanding.frames import Answer, Frame, FrameKind, Interpretation
from dobby.understanding.intents import Guess, ModelQuestion, SimpleIntent
from dobby.understanding.interpreter import Interpreter
from dobby.values.clock import Clock
from dobby.values.requests import Asker
from dobby.watches.proposals import WatchProposals


@dataclass(frozen=True, kw_only=True)
class GrammarReader:
    """Gathers what a sentence may lean on, and hands both to its speaker's interpreter."""

    standing: StandingItems
    absences: Absences
    reminders: Reminders
    kitchen_timers: KitchenTimers
    proposals: Proposals
    watch_proposals: WatchProposals
    plans: Plans
    tool_selector: ToolSelector
    open_turns: OpenTurns
    clock: Clock
    phrasebook: Learner
    interpreters: dict[str, Interpreter] = field(default_factory=dict)  # By person.

    def read(self, exchange: Exchange) -> Interpretation:
        asker, dialogue = exchange.asker, exchange.dialogue
        exchange.tool_session = self.tool_selector.session_for(
            asker, exchange.text, is_an_answer=isinstance(dialogue.asked, ModelQuestion)
        )
        reminders = tuple(self.reminders.seen_by(asker))
        exchange.context = replace(
            exchange.context,
            asked=dialogue.asked,
            recent=dialogue.recent,
            offered=self._offered(asker, dialogue.put),
            names_a_tool=exchange.tool_session.is_named,
            timers=tuple(self.kitchen_timers.seen_by(asker.person)),
            is_model_working=bool(self.open_turns.asked_by(asker)),
            is_away=self.absences.covers(self.clock.now()),
            reminders=reminders,
            own_reminders=frozenset(it.id for it in reminders if it.person in asker.people),
        )
        if isinstance(dialogue.asked, Guess) and exchange.pressed is not None:
            found = _pressed(dialogue.asked, exchange.pressed)
        else:
            interpreter = self.interpreter(exchange.view)
            found = interpreter.interpret(exchange.text, exchange.context)
            found = self.phrasebook.recall(exchange, found, interpreter) or found
        exchange.explanation.read(exchange.context, found)
        return found

    def interpreter(self, view: View) -> Interpreter:
        known = self.interpreters.get(view.person)
        if known is None or known.view is not view:
            listed = partial(self.standing.listed, view.person)
            known = self.interpreters[view.person] = Interpreter(view, self.clock, listed)
        return known

    def _offered(self, asker: Asker, put: UUID | None) -> UUID | None:
        """The proposal that a bare yes or no would answer.

        A yes that was meant for a plan must never start an older watch.
        """
        if not (waiting := self.proposals.open):
            return None
        if put and put in waiting and waiting[put].kind == briefs.KIND:
            return put
        watch = self.watch_proposals.latest(asker)
        plans = self.plans.asked_by(asker)
        if not plans or (watch and waiting[watch].at > plans[-1].at + timedelta(seconds=1)):
            return watch
        return put if put == plans[-1].id else None


def _pressed(guess: Guess, button: int) -> Interpretation:
    if button < len(guess.choices):
        frame = Frame(FrameKind.ANSWER, {"position": button + 1}, (Answer.ORDINAL,))
        return Interpretation(guess.choices[button].intent, frame)
    frame = Frame(FrameKind.ANSWER, means=(Answer.NOT_THAT,))
    return Interpretation(SimpleIntent.NEVER_MIND, frame)
