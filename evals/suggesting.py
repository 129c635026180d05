"""How long it takes to propose a house, and write its file, for 3,000 untidy entities."""

import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from dobby.hass.inventory import Area, Inventory, Item
from dobby.hass.wire import Config
from dobby.house.parsing import parse_house
from dobby.setup.house_text import house_text
from dobby.setup.suggestion import suggest
from dobby.values.reports import Report
from dobby.values.units import Scale

ENTITIES, ROOMS, RUNS = 3000, 30, 5
# For each kind of hardware, its entities: domain, name, device class and category.
_KINDS = (
    (("light", "", "", ""), ("sensor", "Signal", "signal_strength", "diagnostic")),
    (
        ("switch", "", "outlet", ""),
        ("switch", "Child lock", "", ""),
        ("sensor", "Power", "power", ""),
        ("sensor", "Energy", "energy", ""),
        ("sensor", "Voltage", "voltage", ""),
    ),
    (
        ("sensor", "Temperature", "temperature", ""),
        ("sensor", "Humidity", "humidity", ""),
        ("sensor", "Battery", "battery", "diagnostic"),
    ),
    (("binary_sensor", "Door", "door", ""), ("sensor", "Battery", "battery", "diagnostic")),
    tuple(
        (domain, f"Switch {channel} {measure}".strip(), measure, "")
        for channel in range(4)
        for domain, measure in (("switch", ""), ("sensor", "power"), ("sensor", "energy"))
    ),
)


def _items() -> Iterator[Item]:
    for number in range(ENTITIES):
        hardware = f"0x54ef4410{number:08x}"
        room = Area(f"Room {number // len(_KINDS) % ROOMS}", ())
        for at, (domain, name, its_class, category) in enumerate(_KINDS[number % len(_KINDS)]):
            yield Item(
                entity=f"{domain}.{hardware}_{at}",
                name=f"{hardware} {name}".strip(),
                report=Report("on", {"device_class": its_class or None}),
                registry_id=None,
                platform="mqtt",
                hardware=hardware,
                hardware_name=hardware,
                area=room,
                category=category or None,
            )


def main() -> None:
    items = list(islice(_items(), ENTITIES))
    times: dict[str, list[tuple[float, float]]] = {"propose": [], "write and check the file": []}

    @contextmanager
    def timed(step: str) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        times[step].append((time.perf_counter() - wall, time.process_time() - cpu))

    for _ in range(RUNS):
        with timed("propose"):
            suggestion = suggest(Inventory("Home", Config(Scale.C, "UTC", running=True), items))
        with timed("write and check the file"):
            text = house_text(
                suggestion, home_assistant={"url": "http://ha.test"}, web={"listen": "127.0.0.1"}
            )
            house = parse_house(text, "house.yaml")
    print(f"{len(items)} entities, {len(house.devices)} cards")
    for step, runs in times.items():
        walls, cpus = zip(*runs, strict=True)
        print(
            f"{step}: median {statistics.median(walls):.2f} s, slowest {max(walls):.2f} s,"
            f" median CPU {statistics.median(cpus):.2f} s"
        )


if __name__ == "__main__":
    main()
