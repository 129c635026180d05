"""Asking for a weekly brief, and ending one."""

from dataclasses import dataclass

from dobby.ai.briefs import Briefs
from dobby.conversation.exchange import Exchange
from dobby.record.entries import Line
from dobby.schedules.service import Schedules
from dobby.standing.service import quoted
from dobby.understanding.english.words import stem, words_of
from dobby.understanding.intents import StartBrief, StopBrief
from dobby.values.audience import Audience
from dobby.values.decisions import Refusal
from dobby.wording import all_of, say, speaker_label


@dataclass(frozen=True, kw_only=True)
class BriefHandler:
    """Proposes briefs, and removes their schedules."""

    briefs: Briefs
    schedules: Schedules

    async def start(self, exchange: Exchange, intent: StartBrief) -> Line:
        house = exchange.view.house
        exchange.close_question()
        if servers := house.researchers(exchange.asker.people):
            exchange.audience &= house.users_of(servers)
        await exchange.write_utterance()
        proposal = await self.briefs.propose(exchange.asker, intent.topic, by_ai=intent.by_ai)
        if isinstance(proposal, Refusal):
            return await exchange.tell(proposal.reason, intent.devices, private=intent.private)
        exchange.close_question(put=proposal.id)
        text = say(
            "I propose a brief. {brief} The AI only reads the web for it, and each one counts"
            " against your caps. Nothing starts until you say yes.",
            brief=proposal.title,
        )
        return await exchange.tell(
            text, intent.devices, private=intent.private, proposals=[proposal.id]
        )

    async def stop(self, exchange: Exchange, intent: StopBrief) -> Line:
        asker = exchange.asker
        exchange.close_question()
        exchange.audience = Audience.only([asker.person])
        fits = [
            brief
            for brief in self.briefs.seen_by(asker.person)
            if intent.stems <= set(map(stem, words_of(brief.task.brief or "")))
        ]
        own = [brief for brief in fits if brief.author.people == asker.people]
        if not fits:
            return await exchange.tell(say("There is no brief on that."), private=True)
        if not own:
            text = say(
                "{brief} is {author}'s. To end it for everyone, say “remove” and its name.",
                brief=quoted(fits[0]),
                author=speaker_label(fits[0].author.speaker),
            )
            return await exchange.tell(text)
        if len(own) > 1:
            names = all_of(map(quoted, own))
            text = say("That fits {briefs}. Say “remove” and its name.", briefs=names)
            return await exchange.tell(text, private=True)
        if isinstance(edit := self.schedules.remove(exchange.editor, own), Refusal):
            return await exchange.tell(edit.reason)
        return await exchange.commit(edit)
