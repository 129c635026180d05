"""One connection's subscriptions: to the managed entities, and to the items of managed lists."""

import asyncio
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dobby.hass.session import Session, Unreachable
from dobby.hass.wire import Config, Entities
from dobby.values.reports import Report, Unknown
from dobby.values.tasks import Tasks


class Following:
    def __init__(
        self,
        session: Session,
        user: str,
        config: Config,
        reported: Callable[[str, Report | Unknown], None],
        tasks: Tasks,
    ) -> None:
        self.config = config
        self._session = session
        self._user = user
        self._reported = reported
        self._tasks = tasks
        self._wanted: Set[str] = frozenset()
        self._seen = Entities(user)
        self._subscription: int | None = None
        self._lists: dict[str, _List] = {}

    async def switch_to(self, entities: Set[str]) -> None:
        """Returns once each has been reported. Nothing is said of those followed already."""
        seen, arrived, old = Entities(self._user), asyncio.Event(), self._subscription

        def on_event(event: Mapping[str, Any]) -> None:
            # Events come in order, so the new snapshot is where the old subscription had got to.
            known: Set[str] = frozenset()
            if not arrived.is_set():
                known, self._wanted, self._seen = self._wanted, entities, seen
            if self._seen is seen:
                for entity, report in seen.apply(event, self.config):
                    if entity not in known:
                        self._report(entity, report or Unknown.MISSING)
            arrived.set()

        self._subscription = None
        if entities:
            self._subscription = await self._session.subscribe(
                "subscribe_entities", on_event, entity_ids=sorted(entities)
            )
        else:  # To Home Assistant, an empty list would mean every entity that it has.
            on_event({})
        await arrived.wait()
        self.name_the_absent()
        for entity in self._lists.keys() - entities:
            self._lists.pop(entity).close()
        if old:
            await self._session.unsubscribe(old)
        await asyncio.gather(*(each.loaded.wait() for each in self._lists.values()))

    def name_the_absent(self) -> None:
        for entity in self._wanted:
            if entity not in self._seen:
                self._report(entity, Unknown.MISSING if self.config.running else Unknown.STARTING)

    def _report(self, entity: str, report: Report | Unknown) -> None:
        if not entity.startswith("todo."):
            self._reported(entity, report)
        elif isinstance(report, Unknown) or report.state == "unavailable":
            # A subscription is to one object, and an integration that reloads makes another.
            if gone := self._lists.pop(entity, None):
                gone.close()
            self._reported(entity, report)
        elif entity in self._lists:
            self._lists[entity].hear(report)
        else:
            self._lists[entity] = _List(report, lambda it: self._reported(entity, it))
            self._tasks.start(self._lists[entity].follow(self._session, entity))


class _List:
    """A list's state is only a count, so its open items are added to each report of it."""

    def __init__(self, report: Report, reported: Callable[[Report], None]) -> None:
        self.loaded = asyncio.Event()
        self._closed = asyncio.Event()
        self._report = report
        self._reported = reported
        self._items: dict[str, object] = {}

    def hear(self, report: Report) -> None:
        self._report = report
        if self.loaded.is_set() and not self._closed.is_set():
            self._reported(replace(report, attributes={**report.attributes, **self._items}))

    def close(self) -> None:
        self._closed.set()
        self.loaded.set()

    async def follow(self, session: Session, entity: str) -> None:
        try:
            subscription = await session.subscribe(
                "todo/item/subscribe", self._on_items, entity_id=entity
            )
        except Unreachable:  # Its count is still worth having.
            self.loaded.set()
            self.hear(self._report)
            return
        await self._closed.wait()
        with suppress(Unreachable):
            await session.unsubscribe(subscription)

    def _on_items(self, event: Mapping[str, Any]) -> None:
        self._items["open_items"] = [
            {"summary": str(item["summary"]), "uid": item.get("uid")}
            for item in event["items"]
            if item.get("summary") and item.get("status") != "completed"
        ]
        self.loaded.set()
        self.hear(replace(self._report, origin=None))
