"""What the AI has spent today, against the caps."""

from collections import deque
from collections.abc import Sequence
from datetime import timedelta

from dobby.ai.runs import Run
from dobby.house.ai_limits import caps_for
from dobby.house.sections import Caps, HouseCaps
from dobby.readings.latest import Readings
from dobby.record import totals
from dobby.record.documents import DocumentStore
from dobby.record.entries import Spending
from dobby.record.writer import Record
from dobby.thread.report import Bill
from dobby.values.clock import Clock
from dobby.wording import Message, grouped, say, say_plural

_KEPT = timedelta(days=2)  # It holds today in any time zone.


class Budget:
    """Counts today's turns and tokens, for each person and for the house."""

    def __init__(
        self, runs: DocumentStore[Run], readings: Readings, record: Record, clock: Clock
    ) -> None:
        self._runs = runs
        self._readings = readings
        self._record = record
        self._clock = clock
        self._spent: deque[Spending] = deque()

    async def load(self) -> None:
        self._spent = deque(await totals.spending(self._record.queries, self._clock.now() - _KEPT))

    def charge(self, run: Run) -> Spending:
        """Count a run that has ended. The caller hands what this returns to the record."""
        while self._spent and self._spent[0].at < self._clock.now() - _KEPT:
            self._spent.popleft()
        self._spent.append(run.spending)
        return run.spending

    def today(self, person: str | None = None) -> Bill:
        """Today's spending. Running turns count, so that many at once cannot slip under a cap."""
        locale = self._readings.locale
        midnight = locale.at(locale.date(self._clock.now()))
        every = (*self._spent, *(it.spending for it in self._runs.live.values()))
        own = [it for it in every if it.at >= midnight and person in (None, it.person, it.named)]
        return Bill(len(own), sum(it.prompt_tokens + it.completion_tokens for it in own))

    def reached(self, people: Sequence[str], *, begun: bool = False) -> Message | None:
        """Which cap stands in the way. A run that has `begun` has had its turn counted."""
        house = self._readings.house
        caps: dict[str | None, Caps | HouseCaps] = {it: caps_for(house, it) for it in people}
        for person, cap in (caps | ({None: house.model.caps} if house.model else {})).items():
            bill = self.today(person)
            if cap.turns is not None and bill.turns >= cap.turns and not begun:
                return _turns_reached(cap.turns, is_the_houses=person is None)
            if cap.tokens is not None and bill.tokens >= cap.tokens:
                return _tokens_reached(cap.tokens, is_the_houses=person is None)
        return None


def _turns_reached(cap: int, *, is_the_houses: bool) -> Message:
    if is_the_houses:
        return say_plural(
            "The house has reached today's cap of {count} AI turn.",
            "The house has reached today's cap of {count} AI turns.",
            cap,
        )
    return say_plural(
        "You have reached today's cap of {count} AI turn.",
        "You have reached today's cap of {count} AI turns.",
        cap,
    )


def _tokens_reached(cap: int, *, is_the_houses: bool) -> Message:
    if is_the_houses:
        return say("The house has reached today's cap of {most} AI tokens.", most=grouped(cap))
    return say("You have reached today's cap of {most} AI tokens.", most=grouped(cap))
