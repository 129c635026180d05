"""Teaching, forgetting and listing phrases in the thread."""

from dataclasses import dataclass

from dobby.conversation.exchange import Exchange
from dobby.record.entries import Line
from dobby.services.phrasebook.phrases import Phrasebook
from dobby.services.phrasebook.teaching import Objection, PhraseTeacher
from dobby.services.phrasebook.wording import described
from dobby.standing.edits import Edit
from dobby.understanding.intents import ForgetPhrase, TeachPhrase
from dobby.values.audience import AUTHOR_ONLY
from dobby.wording import lines, say

_MOST_LISTED = 10


@dataclass(frozen=True, kw_only=True)
class PhraseHandler:
    """Changes and reads out the phrasebook."""

    phrasebook: Phrasebook
    teacher: PhraseTeacher

    async def teach(self, exchange: Exchange, intent: TeachPhrase) -> Line:
        edit = self.teacher.teach(exchange.asker, intent.text, intent.means, exchange.context.room)
        return await _answer(exchange, edit)

    async def forget(self, exchange: Exchange, intent: ForgetPhrase) -> Line:
        if found := self.phrasebook.spelled(intent.text, exchange.asker):
            return await _answer(exchange, self.teacher.forget(exchange.asker, found[0]))
        exchange.close_question()
        return await exchange.tell(say("I know no such phrase. The Phrasebook page lists them."))

    async def list_all(self, exchange: Exchange) -> Line:
        exchange.close_question()
        if not (phrases := self.phrasebook.seen_by(exchange.asker)):
            return await exchange.tell(
                say(
                    "I know no phrases of yours. Teach me one like this:"
                    " “when I say movie time, turn off all the lights”."
                )
            )
        rows = (
            say(
                "• “{phrase}”: {meaning}",
                phrase=phrase.text,
                meaning=described(phrase.meaning, exchange.view),
            )
            for phrase in phrases[:_MOST_LISTED]
        )
        more = say("The Phrasebook page has the rest.") if phrases[_MOST_LISTED:] else None
        return await exchange.tell(lines(say("I know these phrases:"), *rows, more), private=True)


async def _answer(exchange: Exchange, edit: Edit | Objection) -> Line:
    if isinstance(edit, Objection):
        reply = await exchange.tell(edit.refusal.reason)
    else:
        if edit.audience == AUTHOR_ONLY:
            exchange.audience = AUTHOR_ONLY
        reply = await exchange.commit(edit)
    exchange.close_question()  # A phrase is no schedule, for "it" to mean.
    return reply
