"""Which of Home Assistant's sensors meter the whole house, for a new house file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from babel.numbers import is_currency

from dobby.hass.inventory import Inventory, Item
from dobby.hass.name_words import lowered
from dobby.hass.wire import MALFORMED
from dobby.house.energy import Flow
from dobby.values.quantities import conversion
from dobby.values.reports import as_number

_NAMES = {
    Flow.GRID: "grid meter",
    Flow.EXPORT: "export meter",
    Flow.SOLAR: "solar",
    Flow.BATTERY: "home battery output",
    Flow.CHARGING: "home battery charging",
    Flow.USE: "house meter",
}
# For each kind of source on the Energy dashboard: each flow, the key of its total, and the keys
# that may hold its power.
_DASHBOARD = {
    "grid": (
        (Flow.GRID, "stat_energy_from", ("stat_rate", "stat_rate_from")),
        (Flow.EXPORT, "stat_energy_to", ("stat_rate_to",)),
    ),
    "solar": ((Flow.SOLAR, "stat_energy_from", ("stat_rate",)),),
    "battery": (
        (Flow.BATTERY, "stat_energy_from", ("stat_rate", "stat_rate_from")),
        (Flow.CHARGING, "stat_energy_to", ("stat_rate_to",)),
        (Flow.BATTERY, "stat_energy_to_home", ()),
        (Flow.BATTERY, "stat_energy_to_grid", ()),
        (Flow.CHARGING, "stat_energy_from_grid", ()),
        (Flow.CHARGING, "stat_energy_from_solar", ()),
    ),
    "home": ((Flow.USE, "stat_energy_to", ("stat_rate",)),),
}
# Integrations that read the utility's own meter.
_GRID_PLATFORMS = (
    "discovergy", "dsmr", "dsmr_reader", "edl21", "p1_monitor", "powerfox", "rainforest_eagle",
    "rainforest_raven", "youless",
)  # fmt: skip
_SOLAR_PLATFORMS = (
    "apsystems", "aurora_abb_powerone", "enphase_envoy", "fronius", "goodwe", "growatt_server",
    "huawei_solar", "kostal_plenticore", "sma", "solaredge", "solarlog", "solax", "zeversolar",
)  # fmt: skip
_TESLA_SITE = (
    (Flow.GRID, r"grid (power|imported)$"),
    (Flow.EXPORT, r"grid exported$"),
    (Flow.SOLAR, r"solar (power|generated)$"),
    (Flow.USE, r"(load power|home usage)$"),
    (Flow.BATTERY, r"battery (power|discharged)$"),
    (Flow.CHARGING, r"battery charged$"),
)
# Integrations with words of their own. A Powerwall's "solar export" is all that the panels made.
_OWN_WORDS = {
    "powerwall": (
        (Flow.GRID, r"site (power|now|import)$"),
        (Flow.EXPORT, r"site export$"),
        (Flow.SOLAR, r"solar (power|now|export)$"),
        (Flow.USE, r"load (power|now|import)$"),
        (Flow.BATTERY, r"battery (power|now|export)$"),
        (Flow.CHARGING, r"battery import$"),
    ),
    "sense": (
        (Flow.GRID, r"daily from grid$"),
        (Flow.EXPORT, r"daily to grid$"),
        (Flow.SOLAR, r"(?<!net )(?<!ly )production$|daily production$"),
        (Flow.USE, r"^(sense( \d+)?|energy) (daily )?(energy|usage)$"),
    ),
    "emporia_vue": ((Flow.GRID, r"\b(mains?|123) (power minute average|1min|energy today|1d)$"),),
    **dict.fromkeys(("tesla_fleet", "teslemetry", "tessie"), _TESLA_SITE),
}
_STORAGE_PLATFORMS = ("powerwall", "tesla_fleet", "teslemetry", "tessie")
_PHASE = re.compile(r"\b(l[123]|phase [abc123])\b")
_FORECAST_PLATFORMS = ("forecast_solar", "solcast_solar", "open_meteo_solar_forecast")
_CONTROLLED = ("switch", "light", "fan", "climate", "cover", "water_heater", "media_player")
_A_PART = re.compile(
    r"\b(l[123]|phase|string|mppt|dc|channel|circuit|forecast|estimated?|average|peak|max|min"
    r"|yesterday|last|previous|battery|gas|water|heat|storage|self|net|pump|charger)\b"
)
_FOR_A_WHILE = re.compile(r"\b(today|day|daily|hour|hourly|(week|month|year)(ly)?)\b")
_TARIFF = re.compile(r"\b(tariff?|t) ?[1-4]\b")
_SOLAR = re.compile(r"\b(solar|pv|photovoltaics?|inverter)\b")
_GRID = re.compile(r"\b(grid|mains|p1|(smart|electricity|electric|utility|main) meter)\b")
_WHOLE_HOUSE = re.compile(r"\b(whole (house|home)|(house|home|household) (total )?"
                          r"(power|energy|consumption|load|usage))\b")  # fmt: skip
_OUTWARD = re.compile(r"\b(export(ed)?|return(ed)?|feed in|to grid)\b")
_INWARD = re.compile(r"\b(import(ed)?|from grid)\b")
_MADE = re.compile(r"\b(production|produced|yield|generation|generated)\b")
_STORED = re.compile(r"\b((dis)?charg\w+|capacity|available|reserve|meter|limit|encharge)\b")
_USED = re.compile(r"\b(consumption|consumed|load|usage)\b")


@dataclass(frozen=True)
class Meter:
    """One device to be: a power sensor, a running total, or both."""

    flow: Flow
    name: str
    power: str | None
    total: str | None

    @property
    def entities(self) -> tuple[str, ...]:
        """The device's own entity first."""
        return tuple(it for it in (self.power, self.total) if it)


@dataclass(frozen=True)
class SuggestedEnergy:
    """The house's meters and prices, as far as Home Assistant makes them sure."""

    meters: tuple[Meter, ...] = ()
    price: float | None = None
    export_price: float | None = None
    currency: str | None = None

    def section(self, device_of: Mapping[str, str]) -> dict[str, Any]:
        """The house file's section, given the id of the device that holds each entity taken.

        A meter that was not taken is left out. With no meter left, the section is empty.
        """
        flows: dict[str, dict[str, None]] = defaultdict(dict)
        held: dict[str, Flow] = {}
        for meter in self.meters:
            for key in (device_of[it] for it in meter.entities if it in device_of):
                if held.setdefault(key, meter.flow) is meter.flow:
                    flows[meter.flow.value][key] = None
        section: dict[str, Any] = {flow: list(keys) for flow, keys in flows.items()}
        prices = {"price": self.price, "export_price": self.export_price}
        if section and self.currency and self.price is not None:
            section |= {key: it for key, it in prices.items() if it is not None}
            section["currency"] = self.currency
        return section


def suggest_energy(inventory: Inventory) -> SuggestedEnergy:
    """From the Energy dashboard if that is set up, and otherwise from what the sensors say."""
    with suppress(*MALFORMED):
        if (found := _from_the_dashboard(inventory)).meters:
            return found
    return SuggestedEnergy(_from_the_sensors(inventory.items))


def is_of_solar_or_storage(item: Item) -> bool:
    """Whether its integration is one for solar panels or a home battery."""
    return item.platform in (*_SOLAR_PLATFORMS, *_STORAGE_PLATFORMS)


def _measures(item: Item, unit: str) -> bool:
    own = item.report.word("unit_of_measurement") or ""
    return item.domain == "sensor" and conversion(own, unit) is not None


def _from_the_dashboard(inventory: Inventory) -> SuggestedEnergy:
    """A statistic that a utility uploads has no entity, and so is no meter."""
    powers = {it.entity for it in inventory.items if _measures(it, "W")}
    totals = {it.entity for it in inventory.items if _measures(it, "kWh")}
    sources = [it for raw in inventory.energy_sources for it in _in_one_form(raw)]
    pairs: list[tuple[Flow, str | None, str | None]] = []
    for source in sources:
        # Given two sensors, Home Assistant adds a third with their difference as `stat_rate`.
        config = source.get("power_config") or {}
        rates = config if "stat_rate_from" in config else source
        for flow, total_key, power_keys in _DASHBOARD.get(source["type"], ()):
            power = next((rates[it] for it in power_keys if rates.get(it) in powers), None)
            total = source[total_key] if source.get(total_key) in totals else None
            powers.discard(power or "")
            totals.discard(total or "")
            if power or total:
                pairs.append((flow, power, total))
    grids = [it for it in sources if it["type"] == "grid"]
    return SuggestedEnergy(
        _named(_with_their_power(pairs, inventory.items)),
        _one_price(grids, "stat_energy_from", "number_energy_price"),
        _one_price(grids, "stat_energy_to", "number_energy_price_export"),
        inventory.currency if is_currency(inventory.currency) else None,
    )


def _in_one_form(source: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """An older Home Assistant lists all of the grid's meters within one source."""
    if "flow_from" not in source:
        yield source
        return
    for inward in (*source["flow_from"], *source.get("power", ())):
        yield {"type": "grid", **inward}
    for outward in source.get("flow_to", ()):
        price = outward.get("number_energy_price")
        yield {"type": "grid", **outward, "number_energy_price_export": price}


def _one_price(grids: Sequence[Mapping[str, Any]], meter: str, key: str) -> float | None:
    """None if it follows a sensor, or differs from one tariff to another."""
    prices = {as_number(it.get(key)) for it in grids if it.get(meter)}
    price = prices.pop() if len(prices) == 1 else None
    return round(price, 6) if price is not None and 0.0001 <= price < 10**6 else None


def _with_their_power(
    pairs: list[tuple[Flow, str | None, str | None]], items: Sequence[Item]
) -> list[tuple[Flow, str | None, str | None]]:
    """The dashboard needs only totals. A flow that has no power gets its hardware's own."""
    hardware = {it.entity: it.hardware for it in items}
    taken = {power for _, power, _ in pairs}
    found = list(pairs)
    for flow in dict.fromkeys(flow for flow, _, _ in pairs):
        places = [at for at, pair in enumerate(pairs) if pair[0] is flow]
        owners = {hardware.get(pairs[at][2] or "") for at in places}
        if any(pairs[at][1] for at in places) or len(owners) > 1 or None in owners:
            continue
        own = [it for it in items if it.hardware in owners and _is_a_power(it)]
        said = [it for it in own if _flow_of(it) is flow]
        is_alone = len(own) == 1 and _flow_of(own[0]) is None and flow in (Flow.GRID, Flow.SOLAR)
        chosen = own if is_alone else said
        if len(chosen) == 1 and chosen[0].entity not in taken:
            taken.add(chosen[0].entity)
            found[places[0]] = (flow, chosen[0].entity, pairs[places[0]][2])
    return found


def _words(item: Item) -> str:
    return " ".join(re.findall(r"[^\W_]+", f"{item.hardware_name} {item.name}".casefold()))


def _flow_by_its_own_words(item: Item) -> Flow | None:
    patterns = _OWN_WORDS.get(item.platform or "", ())
    return next((flow for flow, it in patterns if re.search(it, lowered(item.name))), None)


def _is_whole(item: Item) -> bool:
    if _flow_by_its_own_words(item):
        return True
    return not (_A_PART.search(_words(item)) or item.platform in _FORECAST_PLATFORMS)


def _is_a_power(item: Item) -> bool:
    return item.report.device_class == "power" and _measures(item, "W") and _is_whole(item)


def _is_a_total(item: Item) -> bool:
    counts_up = item.report.word("state_class") in ("total", "total_increasing")
    is_energy = item.report.device_class == "energy" and _measures(item, "kWh")
    return is_energy and counts_up and _is_whole(item)


def _flow_of(item: Item) -> Flow | None:
    """What a sensor's integration and name agree that it measures."""
    if flow := _flow_by_its_own_words(item):
        return flow
    if item.platform in _STORAGE_PLATFORMS or item.platform == "sense":
        return None
    words = _words(item)
    is_grid = item.platform in _GRID_PLATFORMS or bool(_GRID.search(words))
    is_made_by_panels = item.platform in _SOLAR_PLATFORMS and _MADE.search(words)
    is_solar = bool(_SOLAR.search(words) or is_made_by_panels)
    if _OUTWARD.search(words):
        return Flow.EXPORT if is_grid or is_solar else None
    if is_grid and _MADE.search(words):  # A utility's meter calls export "production".
        return None if is_solar else Flow.EXPORT
    if is_grid or (is_solar and _INWARD.search(words)):
        return Flow.GRID
    if _WHOLE_HOUSE.search(words):
        return Flow.USE
    return Flow.SOLAR if is_solar and not _USED.search(words) else None


def _from_the_sensors(items: Sequence[Item]) -> tuple[Meter, ...]:
    """Hardware that switches something meters only that. Rivals for a flow leave it empty."""
    switching = {it.hardware for it in items if it.domain in _CONTROLLED and not it.is_auxiliary}
    by_flow: dict[Flow, list[Item]] = defaultdict(list)
    for item in items:
        is_a_meter = _is_a_power(item) or _is_a_total(item)
        is_a_load = item.hardware and item.hardware in switching
        is_free = not item.is_auxiliary and (not is_a_load or is_of_solar_or_storage(item))
        if is_a_meter and is_free and (flow := _flow_of(item)):
            by_flow[flow].append(item)
    by_flow[Flow.SOLAR] = _solar(by_flow[Flow.SOLAR], items)
    if not (by_flow[Flow.GRID] or by_flow[Flow.USE]):
        by_flow[Flow.GRID] = _three_phase_totals(items, switching)
    pairs: list[tuple[Flow, str | None, str | None]] = []
    for flow in Flow:
        powers = [it.entity for it in by_flow[flow] if _is_a_power(it)]
        power = powers[0] if len(powers) == 1 else None
        first, *others = _totals([it for it in by_flow[flow] if _is_a_total(it)]) or [None]
        if power or first:
            pairs += [(flow, power, first), *((flow, None, it) for it in others)]
    return _named(pairs)


def _solar(said: Sequence[Item], items: Sequence[Item]) -> list[Item]:
    """For power and for totals, the surest sensors that there are.

    The whole array's production beats one panel's inverter. An inverter's sensor that names no
    flow, such as "Current power", is what it makes.
    """
    whole = [it for it in said if re.search(r"\b(solar|pv)\b", _words(it)) or _is_made(it)]
    unsaid = [
        it
        for it in items
        if it.platform in _SOLAR_PLATFORMS and not it.is_auxiliary and not _flow_of(it)
        if not any(pattern.search(_words(it)) for pattern in (_USED, _INWARD, _OUTWARD, _STORED))
    ]
    chosen: list[Item] = []
    for fits in (_is_a_power, _is_a_total):
        tiers = (list(filter(fits, tier)) for tier in (whole, said, unsaid))
        chosen += next(filter(None, tiers), [])
    return chosen


def _is_made(item: Item) -> bool:
    return bool(_MADE.search(_words(item)))


def _three_phase_totals(items: Sequence[Item], switching: Set[str | None]) -> list[Item]:
    """A house's only three-phase meter is on its supply, unless its name says what else."""
    phases: dict[str | None, set[str]] = defaultdict(set)
    for item in items:
        if item.hardware and item.report.device_class == "power":
            phases[item.hardware].update(_PHASE.findall(_words(item)))
    meters = [key for key, it in phases.items() if len(it) == 3 and key not in switching]
    own = [it for it in items if [it.hardware] == meters and not it.is_auxiliary]
    if any(it.is_hardware_named_by_user or it.platform in _SOLAR_PLATFORMS for it in own):
        return []
    inward = [it for it in own if not (_flow_of(it) or _OUTWARD.search(_words(it)))]
    return [it for it in inward if _is_a_power(it) or _is_a_total(it)]


def _totals(items: Sequence[Item]) -> list[str | None]:
    """The one lifetime total, or else one for each tariff, or else the one that resets."""
    lasting = [it for it in items if not _FOR_A_WHILE.search(_words(it))]
    whole = [it for it in lasting if not _TARIFF.search(_words(it))]
    if not whole and len({it.hardware for it in lasting}) == 1:
        return [it.entity for it in lasting]
    if not lasting:
        whole = [it for it in items if re.search(r"\b(today|day|daily)\b", _words(it))]
    return [whole[0].entity] if len(whole) == 1 else []


def _named(pairs: Sequence[tuple[Flow, str | None, str | None]]) -> tuple[Meter, ...]:
    meters: list[Meter] = []
    for flow, power, total in pairs:
        earlier = sum(it.flow is flow for it in meters)
        name = f"{_NAMES[flow]} {earlier + 1}" if earlier else _NAMES[flow]
        meters.append(Meter(flow, name, power, total))
    return tuple(meters)
