"""One connection's subscriptions to the managed entities.

When Home Assistant cannot serialise a change, it sends an error that names no entity, and goes on
sending diffs that build on the lost one. So Dobby subscribes afresh, and compares the snapshot with
what it had. An entity that cannot be sent in the snapshot either is followed by a template.
"""

import asyncio
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from functools import partial
from typing import Any

from dobby.hass.integrations import IotClasses
from dobby.hass.session import Session
from dobby.hass.templates import TemplateFailed
from dobby.hass.todo_items import TodoItems
from dobby.hass.unsendable import entity_ids, follow_state
from dobby.hass.vacuum_rooms import VacuumRooms
from dobby.hass.wire import Config, Entities
from dobby.values.clock import Clock
from dobby.values.reports import Report, Unknown
from dobby.values.tasks import Tasks

# In seconds. A later answer is still used when it comes.
_MANIFESTS_WITHIN, _TEMPLATE_WITHIN = 1, 2
_BETWEEN_RESYNCS = 1


class Subscriptions:
    """Reports each change of the managed entities, for as long as one session lasts."""

    def __init__(
        self,
        session: Session,
        user: str,
        config: Config,
        reported: Callable[[str, Report | Unknown], None],
        out_of_step: Callable[[], None],
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        """`out_of_step` asks for `switch_to` to be called again."""
        self.config = config
        self._session = session
        self._user = user
        self._reported = reported
        self._out_of_step = out_of_step
        self._tasks = tasks
        self._clock = clock
        self._iot_classes = IotClasses(session)
        self._wanted: Set[str] = frozenset()
        self._subscribed: Set[str] = frozenset()  # Those of them that no template follows.
        self._subscription: int | None = None
        self._seen = self._new_view()
        self._templates: dict[str, asyncio.Task[None]] = {}
        self._unreadable: set[str] = set()
        self._lists: dict[str, TodoItems] = {}
        self._vacuums = VacuumRooms(session, reported, tasks)
        self._is_resync_due = False
        self._next_resync = clock.steady()

    async def switch_to(self, entities: Set[str]) -> None:
        """Returns once each has been reported. Nothing is said of those that have not changed."""
        if new := entities - self._wanted:
            learning = self._tasks.start(self._iot_classes.learn(new))
            await asyncio.wait([learning], timeout=_MANIFESTS_WITHIN)
        old = self._subscription
        before = await self._subscribe(entities)
        for entity in self._lists.keys() - entities:
            self._lists.pop(entity).close()
        for entity in self._templates.keys() - entities:
            self._templates.pop(entity).cancel()
        self._unreadable &= entities
        self._vacuums.keep_only(entities)
        if old:
            await self._session.unsubscribe(old)

        absent = self._absent()
        unsendable = {it for it in absent if it in before or it in self._unreadable}
        await asyncio.gather(*map(self._follow_by_template, unsendable))
        if doubtful := absent - unsendable:
            unsendable = doubtful & await entity_ids(self._session) & self._absent()
            await asyncio.gather(*map(self._follow_by_template, unsendable))
        self.name_the_absent()
        await asyncio.gather(*(each.loaded.wait() for each in self._lists.values()))
        await self._vacuums.loaded.wait()

    def name_the_absent(self) -> None:
        for entity in self._absent() - self._unreadable:
            self._report(entity, Unknown.MISSING if self.config.running else Unknown.STARTING)

    def _absent(self) -> set[str]:
        return {it for it in self._wanted if it not in self._seen and it not in self._templates}

    def _new_view(self) -> Entities:
        return Entities(self._user, self._iot_classes.by_entity)

    async def _subscribe(self, entities: Set[str]) -> Entities:
        """Take a snapshot and follow on from it. Returns the view that it has replaced."""
        before, seen, arrived = self._seen, self._new_view(), asyncio.Event()

        def on_event(event: Mapping[str, Any]) -> None:
            if self._seen is seen:
                self._on_change(event)
            elif not arrived.is_set():
                # Events come in order, so the snapshot is where the old subscription had got to.
                self._wanted, self._seen = entities, seen
                for entity, report in seen.apply(event, self.config):
                    if isinstance(report, Report) and not seen.agrees_with(before, entity):
                        self._report(entity, report)
                arrived.set()

        self._subscription, self._subscribed = None, entities - self._templates.keys()
        if self._subscribed:
            self._subscription = await self._session.subscribe(
                "subscribe_entities", on_event, self._resync, entity_ids=sorted(self._subscribed)
            )
        else:  # To Home Assistant, an empty list would mean every entity that it has.
            on_event({})
        await arrived.wait()
        return before

    def _on_change(self, event: Mapping[str, Any]) -> None:
        for entity, report in self._seen.apply(event, self.config):
            if entity in self._templates or report is Unknown.UNREADABLE:
                self._resync()
            if entity not in self._templates:
                self._report(entity, report or Unknown.MISSING)
        if "a" in event and (unplaced := self._iot_classes.unplaced & event["a"].keys()):
            self._tasks.start(self._iot_classes.learn(unplaced))

    def _resync(self) -> None:
        """Ask for a new snapshot: at once, unless one was asked for within the last second."""

        async def ask() -> None:
            await self._clock.sleep(self._next_resync - self._clock.steady())
            self._is_resync_due, self._next_resync = False, self._clock.steady() + _BETWEEN_RESYNCS
            self._out_of_step()

        if not self._is_resync_due:
            self._is_resync_due = True
            self._tasks.start(ask())

    async def _follow_by_template(self, entity: str) -> None:
        """Returns once the entity has been reported, if only as unreadable."""
        answered = asyncio.Event()

        def on_state(state: Any) -> None:
            event = {"r": [entity]} if state is None else {"a": {entity: state}}
            for _, report in self._new_view().apply(event, self.config):
                self._report(entity, report or Unknown.MISSING)
            answered.set()

        async def follow() -> None:
            with suppress(TemplateFailed):
                await follow_state(self._session, entity, on_state)
            del self._templates[entity]
            self._report(entity, Unknown.UNREADABLE)
            answered.set()
            if entity not in self._subscribed:  # Only the subscription can tell when it is back.
                self._resync()

        self._templates[entity] = self._tasks.start(follow())
        try:
            async with asyncio.timeout(_TEMPLATE_WITHIN):
                await answered.wait()
        except TimeoutError:
            self._report(entity, Unknown.UNREADABLE)

    def _report(self, entity: str, report: Report | Unknown) -> None:
        if report is Unknown.UNREADABLE:
            self._unreadable.add(entity)
        else:
            self._unreadable.discard(entity)
        if entity.startswith("vacuum."):
            self._vacuums.hear(entity, report)
        elif not entity.startswith("todo."):
            self._reported(entity, report)
        elif isinstance(report, Unknown) or report.state == "unavailable":
            # A subscription is to one object, and an integration that reloads makes another.
            if gone := self._lists.pop(entity, None):
                gone.close()
            self._reported(entity, report)
        elif entity in self._lists:
            self._lists[entity].hear(report)
        else:
            self._lists[entity] = TodoItems(report, partial(self._reported, entity))
            self._tasks.start(self._lists[entity].follow(self._session, entity))
