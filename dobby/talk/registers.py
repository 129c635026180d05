"""All that keeps time or watches, as the ways in have it to hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from dobby.proposals.desk import Desk
from dobby.schedules.book import Book
from dobby.schedules.timers import Timers
from dobby.talk.phrases.meanings import Listed, Noun
from dobby.talk.phrases.periods import Calendar
from dobby.watches.breaches import Breaches
from dobby.watches.offers import Offers
from dobby.watches.roll import Roll


@dataclass(frozen=True)
class Registers:
    book: Book
    timers: Timers
    roll: Roll
    breaches: Breaches
    offers: Offers
    desk: Desk

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.book.clock.now(), self.book.readings.locale)

    def listed(self, person: str) -> list[Listed]:
        house = self.book.readings.house
        return [
            *(
                Listed(
                    it.id,
                    Noun.TIMER if it.task.timing.once else Noun.SCHEDULE,
                    it.name,
                    it.devices(house),
                    self.book.ends_with(it),
                )
                for it in self.book.seen_by(person)
            ),
            *(
                Listed(it.id, Noun.WATCH, it.name, it.devices(house))
                for it in self.roll.seen_by(person)
            ),
            *(
                Listed(it.id, Noun.BREACH, it.name, (it.device,))
                for it in self.breaches.seen_by(person)
            ),
        ]

    def circles(self, items: Sequence[Listed]) -> list[tuple[str, ...]]:
        """The only readers of each one that is a brief."""
        circles = map(self.book.circle, self.book.shelf.among(it.id for it in items))
        return [it for it in circles if it is not None]

    def told(self, items: Sequence[Listed]) -> list[str]:
        said = []
        for key in (it.id for it in items):
            if schedule := self.book.shelf.live.get(key):
                said.append(self.book.told(schedule))
            elif watch := self.roll.shelf.live.get(key):
                said.append(self.roll.told(watch))
            elif breach := self.breaches.shelf.live.get(key):
                said.append(f"“{breach.name}”: {breach.text} {self.breaches.status(breach)}")
        return said
