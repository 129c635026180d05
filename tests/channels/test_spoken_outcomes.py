"""Which outcomes a satellite says aloud."""

import asyncio
from uuid import uuid4

from dobby.channels.voice.outcomes import SpokenOutcomes
from dobby.record.entries import Ending
from dobby.values.clock import Clock
from dobby.values.requests import Outcome
from dobby.values.signals import Signal
from dobby.wording import verbatim


async def test_only_its_own_failures_are_said_and_each_only_once():
    ended, outcomes = Signal(), SpokenOutcomes(clock := Clock())
    lamp, kettle, porch, anothers = (uuid4() for _ in range(4))

    def end(command, outcome, reason):
        ended.emit(Ending(command, outcome, clock.now(), verbatim(reason)))

    with outcomes.listening_to(ended):
        end(kettle, Outcome.HELD, "it is dry.")  # Before the reply is in.
        outcomes.expect([lamp, kettle, porch])
        end(lamp, Outcome.CONFIRMED, "it is on.")
        end(anothers, Outcome.HELD, "it is private.")
        assert str(await outcomes.bad_news(within=0)).casefold() == "held: it is dry."
        assert outcomes.is_waiting
        asyncio.get_running_loop().call_soon(end, porch, Outcome.NOT_KNOWN, "it is silent.")
        assert str(await outcomes.bad_news(within=600)).casefold() == "not known: it is silent."
        assert not outcomes.is_waiting
