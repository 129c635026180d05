"""The rooms that each vacuum can be sent to, which are in the registries and not in its state."""

import asyncio
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import replace

from dobby.devices.vacuum import CLEANS_ROOMS, ROOMS
from dobby.hass.session import Session, Unreachable
from dobby.hass.wire import MALFORMED
from dobby.values.reports import Report, Unknown
from dobby.values.tasks import Tasks
from dobby.values.text import scrub


class VacuumRooms:
    """Passes on vacuums' reports with their rooms added, and again when those change."""

    def __init__(
        self, session: Session, reported: Callable[[str, Report | Unknown], None], tasks: Tasks
    ) -> None:
        self.loaded = asyncio.Event()
        self.loaded.set()
        self._session = session
        self._reported = reported
        self._tasks = tasks
        self._reports: dict[str, Report] = {}
        self._rooms: dict[str, dict[str, list[str]]] = {}
        self._stale = asyncio.Event()
        self._is_following = False

    def hear(self, entity: str, report: Report | Unknown) -> None:
        if isinstance(report, Unknown):
            self._reports.pop(entity, None)
            self._reported(entity, report)
            return
        if report.supports(CLEANS_ROOMS):
            if entity not in self._reports:
                self._look_again()
            self._reports[entity] = report
        else:
            self._reports.pop(entity, None)
        self._pass_on(entity, report)

    def keep_only(self, entities: Set[str]) -> None:
        self._reports = {key: it for key, it in self._reports.items() if key in entities}

    def _pass_on(self, entity: str, report: Report) -> None:
        attributes = {**report.attributes, ROOMS: self._rooms.get(entity, {})}
        self._reported(entity, replace(report, attributes=attributes))

    def _look_again(self) -> None:
        self.loaded.clear()
        self._stale.set()
        if not self._is_following:
            self._is_following = True
            self._tasks.start(self._follow())

    async def _follow(self) -> None:
        for event in ("entity_registry_updated", "area_registry_updated"):
            with suppress(Unreachable):
                await self._session.subscribe(
                    "subscribe_events",
                    lambda _: self._stale.set(),
                    self._stale.set,
                    event_type=event,
                )
        while True:
            await self._stale.wait()
            self._stale.clear()
            with suppress(Unreachable, *MALFORMED):
                await self._read()
            self.loaded.set()

    async def _read(self) -> None:
        entries, areas = await asyncio.gather(
            self._session.ask("config/entity_registry/get_entries", entity_ids=[*self._reports]),
            self._session.ask("config/area_registry/list"),
        )
        names = {
            area["area_id"]: [scrub(it, 100) for it in (area["name"], *(area.get("aliases") or ()))]
            for area in areas
        }
        for entity, report in self._reports.items():
            options = (entries.get(entity) or {}).get("options") or {}
            mapping = options.get("vacuum", {}).get("area_mapping") or {}
            rooms = {area: its for area, its in names.items() if mapping.get(area)}
            if rooms != self._rooms.get(entity, {}):
                self._rooms[entity] = rooms
                self._pass_on(entity, report)
