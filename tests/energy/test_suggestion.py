"""The meters that a new house file is offered."""

from dobby.hass.energy_meters import suggest_energy
from dobby.hass.inventory import Inventory, Item
from dobby.values.reports import Report


def sensor(name, unit, hardware=None, platform="mqtt", domain="sensor"):
    is_power = unit.endswith("W")
    attributes = {
        "unit_of_measurement": unit,
        "device_class": "power" if is_power else "energy",
        "state_class": "measurement" if is_power else "total_increasing",
    }
    return Item(
        entity=f"{domain}.{name.replace(' ', '_')}",
        name=name,
        report=Report("1", attributes),
        registry_id=None,
        platform=platform,
        hardware=hardware,
        hardware_name=hardware or "",
        area=None,
    )


def section(items, *sources):
    found = suggest_energy(Inventory("Home", None, items, energy_sources=sources, currency="EUR"))
    return found.section({it.entity: it.entity.partition(".")[2] for it in items})


def test_the_energy_dashboard_gives_meters_and_prices():
    items = [sensor(it, "kWh", "a1") for it in ("in", "out")] + [sensor("now", "W", "a1")]
    grid = {"type": "grid", "stat_energy_from": "sensor.in", "stat_energy_to": "sensor.out"}
    uploaded = {"type": "solar", "stat_energy_from": "utility:yield"}
    meters = {"grid": ["now", "in"], "export": ["out"]}
    assert section(items, grid | {"number_energy_price": 0.3}, uploaded) == meters | {
        "price": 0.3,
        "currency": "EUR",
    }
    older = {"flow_from": [{"stat_energy_from": "sensor.in", "entity_energy_price": "sensor.spot"}]}
    assert section(items, {"type": "grid", **older}) == {"grid": ["now", "in"]}
    assert section(items, {"type": None}, "nonsense") == {}


def test_without_a_dashboard_only_sensors_that_are_sure_are_taken():
    tariffs = [f"energy {way} tariff {n}" for way in ("consumption", "production") for n in (1, 2)]
    items = [
        *(sensor(it, "kWh", "reader", "dsmr") for it in tariffs),
        sensor("power consumption", "kW", "reader", "dsmr"),
        sensor("power consumption phase l1", "kW", "reader", "dsmr"),
        sensor("pv energy today", "kWh", "roof"),
        sensor("pv lifetime energy", "MWh", "roof"),
        sensor("solar power now", "W", platform="forecast_solar"),
        sensor("mains adapter power", "W", "plug"),
        sensor("mains adapter", "", "plug", domain="switch"),
    ]
    assert section(items) == {
        "grid": ["power_consumption", "energy_consumption_tariff_1", "energy_consumption_tariff_2"],
        "export": ["energy_production_tariff_1", "energy_production_tariff_2"],
        "solar": ["pv_lifetime_energy"],
    }
    assert section([sensor("grid power", "W", "a"), sensor("mains power", "W", "b")]) == {}
    assert section([sensor("clamp power", "W", "a"), sensor("clamp energy", "kWh", "a")]) == {}
