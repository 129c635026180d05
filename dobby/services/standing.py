"""Schedules, timers, watches and breaches as one list, for requests about any of them."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from dobby.readings.latest import Readings
from dobby.schedules.service import Schedules
from dobby.understanding.intents import StandingItem, StandingKind
from dobby.understanding.resolve.periods import Calendar
from dobby.values.audience import EVERYONE, Audience
from dobby.values.clock import Clock
from dobby.watches.breaches import Breaches
from dobby.watches.service import Watches
from dobby.wording import Message, say, sentences


class StandingItems:
    """Lists and describes standing items, whatever their kind."""

    def __init__(
        self,
        *,
        schedules: Schedules,
        watches: Watches,
        breaches: Breaches,
        readings: Readings,
        clock: Clock,
    ) -> None:
        self._schedules = schedules
        self._watches = watches
        self._breaches = breaches
        self._readings = readings
        self._clock = clock

    @property
    def calendar(self) -> Calendar:
        return Calendar(self._clock.now(), self._readings.locale)

    def listed(self, person: str) -> list[StandingItem]:
        house = self._readings.house
        return [
            *(
                StandingItem(
                    schedule.id,
                    StandingKind.TIMER if schedule.task.timing.once else StandingKind.SCHEDULE,
                    schedule.name,
                    schedule.devices(house),
                    self._schedules.ends_with(schedule),
                )
                for schedule in self._schedules.seen_by(person)
            ),
            *(
                StandingItem(watch.id, StandingKind.WATCH, watch.name, watch.devices(house))
                for watch in self._watches.seen_by(person)
            ),
            *(
                StandingItem(breach.id, StandingKind.BREACH, breach.name, breach.devices)
                for breach in self._breaches.seen_by(person)
            ),
        ]

    def audience(self, items: Sequence[StandingItem]) -> Audience:
        """Who may read about all of these. Only a brief narrows it."""
        schedules = self._schedules.store.among(item.id for item in items)
        return reduce(and_, map(self._schedules.audience, schedules), EVERYONE)

    def summaries(self, items: Sequence[StandingItem]) -> list[Message]:
        """A line for each item that is still there."""
        said = []
        for key in (it.id for it in items):
            if schedule := self._schedules.store.live.get(key):
                said.append(self._schedules.summary(schedule))
            elif watch := self._watches.store.live.get(key):
                said.append(self._watches.summary(watch))
            elif breach := self._breaches.store.live.get(key):
                story = sentences(breach.text, self._breaches.status(breach))
                said.append(say("“{name}”: {story}", name=breach.name, story=story))
        return said
