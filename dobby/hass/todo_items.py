"""A to-do list's state is only a count, so its open items are added to each report of it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dobby.hass.session import Session, Unreachable
from dobby.values.reports import Report, Unknown

_ATTRIBUTE = "open_items"


class TodoItems:
    """Follows one to-do list's open items, and reports the list with them."""

    def __init__(self, report: Report, reported: Callable[[Report | Unknown], None]) -> None:
        self.loaded = asyncio.Event()
        self._closed = asyncio.Event()
        self._report = report
        self._reported = reported
        self._items: list[dict[str, str | None]] | None = None
        self._is_unreadable = False

    def hear(self, report: Report) -> None:
        self._report = report
        if not self.loaded.is_set() or self._closed.is_set():
            return
        attributes = {name: it for name, it in report.attributes.items() if name != _ATTRIBUTE}
        if self._items is not None:
            attributes[_ATTRIBUTE] = self._items
        self._reported(
            Unknown.UNREADABLE if self._is_unreadable else replace(report, attributes=attributes)
        )

    def close(self) -> None:
        self._closed.set()
        self.loaded.set()

    async def follow(self, session: Session, entity: str) -> None:
        try:
            async with session.subscribed(
                "todo/item/subscribe", self._on_items, self._on_lost, entity_id=entity
            ):
                await self._closed.wait()
        except Unreachable:  # Its count is still worth having.
            self.loaded.set()
            self.hear(self._report)

    def _on_items(self, event: Any) -> None:
        if not (isinstance(event, dict) and isinstance(event.get("items"), list)):
            self._on_lost()
            return
        self._items = [
            {"summary": str(item["summary"]), "uid": _text(item.get("uid"))}
            for item in event["items"]
            if isinstance(item, dict) and item.get("summary") and item.get("status") != "completed"
        ]
        self._is_unreadable = False
        self.loaded.set()
        self.hear(replace(self._report, origin=None))

    def _on_lost(self) -> None:
        """Each event holds the whole list, so the next that arrives mends this."""
        self._is_unreadable = True
        self.loaded.set()
        self.hear(self._report)


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None
