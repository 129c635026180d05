"""How each entity's integration hears from its hardware: the `iot_class` of its manifest."""

import asyncio
from collections.abc import Set
from contextlib import suppress

from dobby.hass.session import Session, Unreachable
from dobby.hass.wire import MALFORMED


class IotClasses:
    """A cache of each entity's `iot_class`, for one session."""

    def __init__(self, session: Session) -> None:
        self.by_entity: dict[str, str] = {}
        self.unplaced: set[str] = set()  # No integration was found. One may yet load.
        self._session = session
        self._by_integration: dict[str, str] = {}

    async def learn(self, entities: Set[str]) -> None:
        """Look these entities up. Any that Home Assistant cannot place are left out."""
        integrations = await self._integrations(entities)
        self.unplaced = (self.unplaced | entities) - integrations.keys()
        new = set(integrations.values()) - self._by_integration.keys()
        await asyncio.gather(*map(self._read_manifest, new))
        for entity, integration in integrations.items():
            if iot_class := self._by_integration.get(integration):
                self.by_entity[entity] = iot_class

    async def _integrations(self, entities: Set[str]) -> dict[str, str]:
        # The registry knows an entity before its integration has loaded, but only if it has a
        # unique id. The list of sources has the others, once they have loaded.
        registry = "config/entity_registry/get_entries"
        found = await self._column(registry, "platform", entity_ids=sorted(entities))
        if not entities <= found.keys():
            found = await self._column("entity/source", "domain") | found
        return {entity: found[entity] for entity in entities if entity in found}

    async def _column(self, command: str, name: str, **fields: object) -> dict[str, str]:
        """One field from each entry of an answer that is keyed by entity."""
        try:
            entries = (await self._session.ask(command, **fields)).items()
        except (Unreachable, *MALFORMED):
            return {}
        return {
            entity: entry[name]
            for entity, entry in entries
            if isinstance(entry, dict) and isinstance(entry.get(name), str)
        }

    async def _read_manifest(self, integration: str) -> None:
        # One at a time, since older versions fail a whole `manifest/list` for one that is gone.
        with suppress(Unreachable, *MALFORMED):
            manifest = await self._session.ask("manifest/get", integration=integration)
            self._by_integration[integration] = str(manifest.get("iot_class") or "")
