"""Saying aloud that a spoken command did not work, since its speaker has no card to look at."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from dobby.record.entries import Ending
from dobby.thread.wording import marked
from dobby.values.clock import Clock
from dobby.values.requests import Outcome
from dobby.values.signals import Signal
from dobby.wording import Message, say_plural, sentences

_FAILURES = (Outcome.REFUSED, Outcome.HELD, Outcome.NOT_KNOWN)
_MOST_SAID = 2


class SpokenOutcomes:
    """The outcomes of one utterance's commands. It listens before they are known, to miss none."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._endings: dict[UUID, Ending] = {}
        self._awaited: list[UUID] = []
        self._all_ended = asyncio.Event()

    @contextmanager
    def listening_to(self, ended: Signal[Ending]) -> Iterator[None]:
        with ended.subscribe(self._note):
            yield

    def expect(self, commands: Iterable[UUID]) -> None:
        self._awaited = [*commands]

    @property
    def is_waiting(self) -> bool:
        return bool(self._awaited)

    async def bad_news(self, *, within: float) -> Message:
        """What went wrong, once all have ended or the time is up. Nothing is told twice."""
        self._all_ended.clear()  # The clock sets it too, when the time is up.
        self._see_if_all_ended()
        await self._clock.sleep(within, until=self._all_ended)
        endings = [self._endings[it] for it in self._awaited if it in self._endings]
        self._awaited = [it for it in self._awaited if it not in self._endings]
        failures = [marked(it.outcome, it.reason) for it in endings if it.outcome in _FAILURES]
        if (more := len(failures) - _MOST_SAID) > 0:
            failures[_MOST_SAID:] = [
                say_plural("The thread has {count} more.", "The thread has {count} more.", more)
            ]
        return sentences(*failures)

    def _note(self, ending: Ending) -> None:
        self._endings[ending.command] = ending  # A late echo replaces its NOT KNOWN.
        self._see_if_all_ended()

    def _see_if_all_ended(self) -> None:
        if all(it in self._endings for it in self._awaited):
            self._all_ended.set()
