"""Detaches what a removed device or person left behind, so that its id's next holder gets none."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from dobby.house.identities import Identities
from dobby.kitchen_timers.service import KitchenTimers
from dobby.maintenance.identities import IdentityChange
from dobby.proposals.bindings import ADOPT
from dobby.proposals.facts import Facts
from dobby.proposals.service import Proposals
from dobby.readings.latest import Readings
from dobby.record.connections import RecordDown
from dobby.record.entries import Entry, Line, LineKind
from dobby.record.favourites import Favourites
from dobby.record.writer import Record
from dobby.reminders.service import Reminders
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.task import Task
from dobby.services.phrasebook.phrases import Phrasebook
from dobby.standing.items import Item
from dobby.standing.service import StandingService, quoted
from dobby.values.audience import Audience
from dobby.values.clock import Clock
from dobby.values.requests import Asker
from dobby.values.text import capital
from dobby.watches.breaches import Breaches
from dobby.watches.service import Watches
from dobby.wording import Message, say


@dataclass(frozen=True, kw_only=True)
class Leftovers:
    """Ends or disowns what belonged to an id that now stands for another device or person."""

    schedules: Schedules
    watches: Watches
    breaches: Breaches
    reminders: Reminders
    kitchen_timers: KitchenTimers
    proposals: Proposals
    facts: Facts
    phrasebook: Phrasebook
    favourites: Favourites
    readings: Readings
    record: Record
    clock: Clock

    async def detach(self, change: IdentityChange) -> None:
        """Stores the change in one commit with the items that it ends, so no crash parts them."""
        reused = change.reused
        if not (reused.devices or reused.people):
            self.record.enqueue(*change.pins)
            return
        self.record.enqueue(
            *change.pins,
            *self._schedules(reused),
            *self._watches(reused),
            *self._breaches(reused),
            *self._facts(reused),
            *self.reminders.detached(reused.devices, reused.people),
            *self.kitchen_timers.detached(reused.people),
            *self.phrasebook.detached(reused.devices, reused.people),
        )
        with suppress(RecordDown):
            await self._withdraw_proposals({*reused.devices, *reused.people})
            await self.favourites.drop(reused.people.keys(), reused.devices.keys())
            await self.record.flush()  # Queries read from the record where a past begins.

    def _schedules(self, reused: Identities) -> Iterator[Entry]:
        schedules = self.schedules
        for old in list(schedules.store.live.values()):
            new = replace(old, author=_disowned(old.author, reused.people))
            if self._names_any(old, reused.devices):
                new = self._without_devices(new, reused.devices)
                yield self._notice(schedules, old, _schedule_replaced(old, is_removed=not new.live))
            if new != old:
                yield schedules.store.put(new)

    def _without_devices(self, schedule: Schedule, devices: Collection[str]) -> Schedule:
        """The schedule for its other devices only, under a name that does not mention these."""
        schedules = self.schedules
        task = _task_without(schedule.task, devices)
        rest = replace(
            schedule,
            task=task,
            end_is_due=schedule.end_is_due and task.end is not None,
            guards={key: it for key, it in schedule.guards.items() if key not in devices},
            owed=tuple(key for key in schedule.owed if key not in devices),
        )
        is_finished = task.timing.once and schedule.owed and not (rest.owed or rest.end_is_due)
        # Without its condition it would run when it was meant not to.
        lost_its_condition = task.only_if and any(key in devices for key in task.only_if.devices)
        if is_finished or lost_its_condition or not (task.steps or task.scene):
            return replace(schedule, live=False)
        name = schedules.name_for(
            rest.author,
            None,
            capital(schedules.as_a_name(rest.author, schedules.does(rest.task))),
            rest.id,
        )
        return replace(rest, name=name) if isinstance(name, str) else replace(schedule, live=False)

    def _watches(self, reused: Identities) -> Iterator[Entry]:
        watches = self.watches
        for old in list(watches.store.live.values()):
            new = replace(
                old,
                author=_disowned(old.author, reused.people),
                tell=tuple(it for it in old.tell if it not in reused.people),
                live=reused.devices.keys().isdisjoint(old.condition.devices),
                members={key: it for key, it in old.members.items() if key not in reused.devices},
            )
            if not new.live:
                text = say(
                    "The watch {name} was for a device that has been replaced, so I removed it.",
                    name=quoted(old),
                )
                yield self._notice(watches, old, text)
            if new != old:
                yield watches.store.put(new)

    def _breaches(self, reused: Identities) -> Iterator[Entry]:
        breaches = self.breaches
        for old in list(breaches.store.live.values()):
            new = replace(
                old,
                author=_retired(old.author, reused.people),
                tell=tuple(it for it in old.tell if it not in reused.people),
                live=reused.devices.keys().isdisjoint(old.devices),
            )
            if new != old:
                yield breaches.store.put(new)
        for delivery in list(breaches.outbox.store.live.values()):
            if delivery.device in reused.devices or delivery.person in reused.people:
                yield breaches.outbox.store.put(replace(delivery, live=False))

    def _facts(self, reused: Identities) -> Iterator[Entry]:
        """What somebody said of themselves is not true of the next person with their id."""
        others = self.readings.house.people.items()
        names = {it.name for it in reused.people.values()}
        names -= {it.name for key, it in others if key not in reused.people}
        for fact in list(self.facts.store.live.values()):
            if fact.is_personal and any(map(fact.is_by, names)):
                yield self.facts.store.put(replace(fact, live=False))

    async def _withdraw_proposals(self, ids: set[str]) -> None:
        proposals = self.proposals
        waiting = (it for it in proposals.open.values() if it.kind != ADOPT)
        await proposals.void([it.id for it in waiting if not ids.isdisjoint(_texts(it.payload))])

    def _names_any(self, item: Item, devices: Collection[str]) -> bool:
        """Whether the item names one of these devices itself, and not by a group or a scene."""
        house = self.readings.house.model_copy(update={"groups": {}, "scenes": {}})
        return any(key in devices for key in item.devices(house))

    def _notice(self, service: StandingService[Any], item: Item, text: Message) -> Line:
        house, ended = self.readings.house, replace(item, live=False)
        concerned = dict.fromkeys((item.author.person, *house.owners))
        return Line(
            at=self.clock.now(),
            kind=LineKind.NOTICE,
            text=text,
            audience=Audience.only(it for it in concerned if service.sees(it, ended)),
        )


def _schedule_replaced(schedule: Schedule, *, is_removed: bool) -> Message:
    if is_removed:
        return say(
            "The schedule {name} was for a device that has been replaced, so I removed it.",
            name=quoted(schedule),
        )
    return say(
        "The schedule {name} was for a device that has been replaced,"
        " so it now runs for its other devices only.",
        name=quoted(schedule),
    )


def _task_without(task: Task, devices: Collection[str]) -> Task:
    steps, end = tuple(it for it in task.steps if it.device not in devices), task.end
    if end and end.steps:  # Left with no steps, it would do the opposite of the start.
        end_steps = tuple(it for it in end.steps if it.device not in devices)
        end = replace(end, steps=end_steps) if end_steps else None
    return replace(task, steps=steps, end=end)


def _retired(person: str, reused: Collection[str]) -> str:
    """An id that no house file can give, in place of one that is now somebody else's."""
    return f"{person} (removed)" if person in reused else person


def _disowned(author: Asker, reused: Collection[str]) -> Asker:
    named = author.named and _retired(author.named, reused)
    return replace(author, person=_retired(author.person, reused), named=named)


def _texts(value: object) -> Iterator[str]:
    """Every string among a payload's values, but for the wording of a plan's steps."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _texts([part for name, part in value.items() if name != "says"])
    elif isinstance(value, list):
        for part in value:
            yield from _texts(part)
