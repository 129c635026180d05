"""The whole pretend house with no Home Assistant, for scoring sentences in seconds."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import pytest

from dobby.app import App
from dobby.hass.wire import Config
from dobby.values.reports import Report
from dobby.values.requests import Asker
from dobby.values.units import Scale
from evals.stage import Response
from tests.rig.offline import offline_house

_EVERY_FEATURE = {"supported_features": 2**22 - 1}
_BY_DOMAIN: Mapping[str, tuple[str, dict[str, Any]]] = {
    "alarm_control_panel": ("disarmed", {"code_arm_required": False}),
    "camera": ("idle", {}),
    "fan": ("off", {"percentage": 0, "percentage_step": 1}),
    "humidifier": ("on", {"humidity": 45, "min_humidity": 30, "max_humidity": 80}),
    "lawn_mower": ("docked", {}),
    "media_player": ("playing", {"volume_level": 0.3, "is_volume_muted": False}),
    "todo": ("0", {}),
    "vacuum": ("docked", {}),
    "valve": ("closed", {"supported_features": 3}),
    "water_heater": ("eco", {"temperature": 120, "min_temp": 100, "max_temp": 140}),
    "weather": ("sunny", {"temperature": 50, "temperature_unit": "°F"}),
}
_SENSORS = {
    "air_quality": ("40", ""),
    "battery": ("60", "%"),
    "energy": ("1200", "kWh"),
    "fridge": ("38", "°F"),
    "humidity": ("45", "%"),
    "light_level": ("500", "lx"),
    "power": ("800", "W"),
    "sensor": ("55", "%"),
    "temperature": ("50", "°F"),
    "washer": ("running", ""),
}


@dataclass
class QuickStage:
    """Puts sentences to an offline Dobby, whose calls have no effect."""

    running: App
    owner: Asker

    async def dobby(self, text: str, room: str | None) -> Response:
        entries: list[Any] = self.running.record.entries  # type: ignore[attr-defined]
        entries.clear()
        reply = await self.running.pipeline.hear(self.owner, text, room)
        for _ in range(2):
            await self.running.supervisor.caught_up()
        await self.running.record.flush()
        asked = "?" in str(reply.text) or "answers" in reply.detail
        sent = [it for it in entries if hasattr(it, "action") and hasattr(it, "arguments")]
        return Response(str(reply.text), 0, asked=asked, sent=sent)


def _reports(house: Mapping[str, Any]) -> dict[str, Report]:
    """A plausible state for each entity that the offline house has none for."""
    reports = {}
    for device in house["devices"].values():
        domain = device["entity"].partition(".")[0]
        if domain in _BY_DOMAIN:
            state, attributes = _BY_DOMAIN[domain]
            reports[device["entity"]] = Report(state, _EVERY_FEATURE | attributes, Scale.F)
        elif domain == "sensor" and device["type"] in _SENSORS:
            state, unit = _SENSORS[device["type"]]
            units = {"unit_of_measurement": unit} if unit else {}
            reports[device["entity"]] = Report(state, units, Scale.F)
    return reports


@asynccontextmanager
async def quickly_staged(
    folder: Path, house: dict[str, Any], now: datetime
) -> AsyncIterator[QuickStage]:
    """A fresh Dobby at that moment, in a house that keeps UTC."""
    with pytest.MonkeyPatch.context() as patch:
        async with offline_house(folder, patch, instead=house, reports=_reports(house)) as offline:
            offline.clock.stepped += (now - offline.clock.now()).total_seconds()
            offline.app.supervisor.configured(Config(Scale.F, "UTC", running=True, place=(40, 0)))
            await offline.calls()
            owner = offline.app.readings.house.owners[0]
            yield QuickStage(offline.app, Asker(owner, owner.title()))
