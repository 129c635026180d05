"""All that keeps time or watches, as the ways in have it to hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from dobby.proposals.service import Proposals
from dobby.schedules.service import Schedules
from dobby.schedules.timers import Timers
from dobby.understanding.intents import StandingItem, StandingKind
from dobby.understanding.resolve.periods import Calendar
from dobby.watches.breaches import Breaches
from dobby.watches.proposals import WatchProposals
from dobby.watches.service import Watches


@dataclass(frozen=True)
class StandingItems:
    schedules: Schedules
    timers: Timers
    watches: Watches
    breaches: Breaches
    offers: WatchProposals
    proposals: Proposals

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.schedules.clock.now(), self.schedules.readings.locale)

    def listed(self, person: str) -> list[StandingItem]:
        house = self.schedules.readings.house
        return [
            *(
                StandingItem(
                    it.id,
                    StandingKind.TIMER if it.task.timing.once else StandingKind.SCHEDULE,
                    it.name,
                    it.devices(house),
                    self.schedules.ends_with(it),
                )
                for it in self.schedules.seen_by(person)
            ),
            *(
                StandingItem(it.id, StandingKind.WATCH, it.name, it.devices(house))
                for it in self.watches.seen_by(person)
            ),
            *(
                StandingItem(it.id, StandingKind.BREACH, it.name, (it.device,))
                for it in self.breaches.seen_by(person)
            ),
        ]

    def circles(self, items: Sequence[StandingItem]) -> list[tuple[str, ...]]:
        """The only readers of each one that is a brief."""
        circles = map(self.schedules.circle, self.schedules.store.among(it.id for it in items))
        return [it for it in circles if it is not None]

    def told(self, items: Sequence[StandingItem]) -> list[str]:
        said = []
        for key in (it.id for it in items):
            if schedule := self.schedules.store.live.get(key):
                said.append(self.schedules.told(schedule))
            elif watch := self.watches.store.live.get(key):
                said.append(self.watches.told(watch))
            elif breach := self.breaches.store.live.get(key):
                said.append(f"“{breach.name}”: {breach.text} {self.breaches.status(breach)}")
        return said
