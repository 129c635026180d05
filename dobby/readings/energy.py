"""The house's electricity, now and over a period, from the meters that the house file names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from dobby.house.energy import Flow, counts_each_day, is_metered, power_field, total_field
from dobby.house.visibility import rooms_of
from dobby.readings.latest import Readings, View
from dobby.readings.meter_totals import Metered, counted
from dobby.record import history, meters
from dobby.record.connections import Queries
from dobby.values.periods import Period, merged, without
from dobby.values.quantities import converted

_OPPOSITES = {Flow.GRID: Flow.EXPORT, Flow.BATTERY: Flow.CHARGING}


class EnergyTopic(StrEnum):
    """What a question asks about the house's electricity."""

    USE = "use"
    SOLAR = "solar"
    IMPORT = "import"
    EXPORT = "export"
    COST = "cost"
    MOST = "most"  # Which devices use the most.


@dataclass(frozen=True)
class AskEnergy:
    """A question about electricity. With no period, it is about this moment."""

    topic: EnergyTopic
    period: Period | None = None
    devices: tuple[str, ...] = ()  # With none, it is about the whole house.


@dataclass(frozen=True, kw_only=True)
class Balance:
    """Where the house's electricity came from and went: kW now, or kWh over a period.

    A figure is None if no meter gives it, or if one that it needs could not be read.
    """

    use: float | None = None
    solar: float | None = None
    imported: float | None = None
    exported: float | None = None
    cost: float | None = None  # Now, it is for an hour.
    earned: float | None = None
    is_estimate: bool = False
    unobserved: tuple[Period, ...] = ()


@dataclass(frozen=True)
class Consumer:
    """What one device uses: kW now, or kWh over a period."""

    device: str
    use: float
    is_estimate: bool = False
    unobserved: tuple[Period, ...] = ()


@dataclass(frozen=True)
class Ranking:
    """The devices that measure their own use, from the one that uses most."""

    consumers: tuple[Consumer, ...]
    unread: tuple[str, ...]


def sees_the_meters(view: View) -> bool:
    """Whether the person may have the whole house's figures, which would give any meter away."""
    house = view.house
    is_shared = all(key in house.devices for key in house.energy.meters)
    return is_shared and rooms_of(house, view.person) is None


class Meters:
    """Reads the meters of a house, or of one person's view of it."""

    def __init__(
        self, queries: Queries, readings: Readings | View, now: datetime | None = None
    ) -> None:
        """With `now`, a meter's own count for today makes good a record that began since."""
        locale = readings.locale
        self._today = Period(locale.at(locale.date(now)), now) if now else None
        self._queries = queries
        self._readings = readings
        self._devices = readings.house.devices
        self._energy = readings.house.energy

    async def balance(self, period: Period | None, topic: EnergyTopic = EnergyTopic.USE) -> Balance:
        """Only the meters that the topic needs are read, so another's gap casts no doubt on it."""
        flows = {
            flow: await self._flow_in(flow, period) if period else self._flow_now(flow)
            for flow in self._flows_for(topic)
            if self._energy.meters_of(flow)
        }
        if period is None:
            _infer_outflows(flows)
        imported, exported = _both_ways(flows, Flow.GRID)
        solar, use = flows.get(Flow.SOLAR), _use(flows)
        has_sources = self._energy.solar or self._energy.battery
        bought = imported if self._energy.grid or has_sources else use
        known = sum(filter(None, flows.values()), Metered())
        return Balance(
            use=use if topic is EnergyTopic.USE else None,
            solar=solar.forward if solar else None,
            imported=imported,
            exported=exported,
            cost=_times(bought, self._energy.price),
            earned=_times(exported, self._energy.export_price),
            is_estimate=known.is_estimate,
            unobserved=known.unobserved,
        )

    async def ranking(self, period: Period | None, among: Sequence[str] = ()) -> Ranking:
        """Of these devices, or else of all that are not the house's own meters."""
        keys = among or [
            key
            for key, device in self._devices.items()
            if is_metered(device) and key not in self._energy.meters
        ]
        consumers, unread = [], []
        for key in keys:
            if period is None and not power_field(self._devices[key]) and not among:
                continue
            if found := await self._device_in(key, period) if period else self._device_now(key):
                consumers.append(Consumer(key, found.forward, found.is_estimate, found.unobserved))
            else:
                unread.append(key)
        return Ranking(tuple(sorted(consumers, key=lambda it: -it.use)), tuple(unread))

    def _flows_for(self, topic: EnergyTopic) -> Iterable[Flow]:
        match topic:
            case EnergyTopic.SOLAR:
                return (Flow.SOLAR,)
            case EnergyTopic.IMPORT | EnergyTopic.EXPORT | EnergyTopic.COST if self._energy.grid:
                return (Flow.GRID, Flow.EXPORT)
        return Flow

    def _powered(self, flow: Flow) -> list[str]:
        return [key for key in self._energy.meters_of(flow) if power_field(self._devices[key])]

    def _device_now(self, key: str) -> Metered | None:
        reading, field = self._readings[key], power_field(self._devices[key]) or ""
        value = reading.state.get(field)
        if not isinstance(value, int | float):
            return None
        kilowatts = converted(value, reading.units.get(field, ""), "kW")
        return None if kilowatts is None else Metered(max(kilowatts, 0), max(-kilowatts, 0))

    def _flow_now(self, flow: Flow) -> Metered | None:
        """One phase may export while another imports, and the house pays for the difference."""
        if (whole := _sum([self._device_now(key) for key in self._powered(flow)])) is None:
            return None
        net = whole.forward - whole.backward
        return Metered(max(net, 0), max(-net, 0))

    async def _flow_in(self, flow: Flow, period: Period) -> Metered | None:
        """Beside a lone total, a lone power sensor is that meter's own, and is not added to it."""
        keys, is_two_way = self._energy.meters_of(flow), flow in _OPPOSITES
        has_a_lone_total = any(not power_field(self._devices[key]) for key in keys)
        counting = [key for key in keys if total_field(self._devices[key]) or not has_a_lone_total]
        whole = _sum([await self._device_in(key, period, two_way=is_two_way) for key in counting])
        if whole is None:
            return await self._from_power(self._powered(flow), period) if has_a_lone_total else None
        has_sources = self._energy.solar or self._energy.battery
        if is_two_way and has_sources and not self._energy.meters_of(_OPPOSITES[flow]):
            # A total that only counts up misses what its power shows going the other way.
            summed = None if whole.backward else await self._from_power(self._powered(flow), period)
            if summed and summed.backward:
                return whole + replace(summed, forward=0)
        return whole

    async def _device_in(
        self, key: str, period: Period, *, two_way: bool = False
    ) -> Metered | None:
        if field := total_field(self._devices[key]):
            found = counted(
                await meters.totals(self._queries, key, field, period),
                period,
                await history.unobserved(self._queries, key, period),
                self._readings.locale,
                is_net=self._is_net(key) if two_way else False,
            )
            if period == self._today and (not found or found.unobserved):
                found = self._own_count_for_today(key, field) or found
            if found:
                return found
        return await self._power_in(key, period)

    def _own_count_for_today(self, key: str, field: str) -> Metered | None:
        reading = self._readings[key]
        value = reading.state.get(field)
        if not isinstance(value, int | float) or value < 0:
            return None
        kwh = converted(value, reading.units.get(field, ""), "kWh")
        return Metered(kwh) if counts_each_day(self._devices[key]) and kwh is not None else None

    def _is_net(self, key: str) -> bool | None:
        """By Home Assistant's rule, a total that names no reset can fall. None if it is silent."""
        report = self._readings[key].report if self._devices[key].type == "energy" else None
        state_class = report.word("state_class") if report else None
        if report and state_class == "total" and not report.word("last_reset"):
            return True
        return False if state_class == "total_increasing" else None

    async def _from_power(self, keys: Sequence[str], period: Period) -> Metered | None:
        return _sum([await self._power_in(key, period) for key in keys])

    async def _power_in(self, key: str, period: Period) -> Metered | None:
        if not (field := power_field(self._devices[key])):
            return None
        gaps = await history.unobserved(self._queries, key, period)
        found = await meters.summed_power(self._queries, key, field, without(period, gaps))
        if not found.read:
            return None
        gaps = merged([*gaps, *found.unread, *without(period, found.read)])
        return Metered(found.above_kwh, found.below_kwh, tuple(gaps), is_estimate=True)


def _sum(parts: Sequence[Metered | None]) -> Metered | None:
    """None if any part is missing, which must not count as nothing."""
    return sum(filter(None, parts), Metered()) if parts and all(parts) else None


def _times(amount: float | None, price: float | None) -> float | None:
    return None if amount is None or price is None else amount * price


def _infer_outflows(flows: dict[Flow, Metered | None]) -> None:
    """Power goes one way at a time, so an inward reading other than zero settles the outward."""
    for inward, outward in _OPPOSITES.items():
        found = flows.get(inward)
        if found and (found.forward or found.backward) and flows.get(outward, found) is None:
            flows[outward] = Metered(found.backward)


def _both_ways(
    flows: dict[Flow, Metered | None], inward: Flow
) -> tuple[float | None, float | None]:
    """What came in and what went out. Some export meters count downwards."""
    into, outward = flows.get(inward), _OPPOSITES[inward]
    if outward in flows:
        out = flows[outward]
        return into.forward if into else None, out.forward + out.backward if out else None
    return (into.forward, into.backward) if into else (None, None)


def _use(flows: dict[Flow, Metered | None]) -> float | None:
    """A meter's own figure, or else all that came into the house less all that left it."""
    if own := flows.get(Flow.USE):
        return own.forward
    sources = dict(flows)
    sources.pop(Flow.USE, None)
    if Flow.GRID not in sources or not all(sources.values()):
        return None
    solar = sources.get(Flow.SOLAR)
    use = solar.forward if solar else 0
    for inward in _OPPOSITES:
        came, went = _both_ways(sources, inward)
        use += (came or 0) - (went or 0)
    # Meters report at different moments. More than that can explain is a source with no meter.
    return max(use, 0) if use > -0.05 else None
