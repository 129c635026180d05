"""A Home Assistant with no pretend device: only its own integrations, set up as an owner would."""

import asyncio
import itertools
import json
import os
import shutil
import socket
from contextlib import suppress

import pytest
import yaml

from dobby.demo.home_assistant import pretend_home
from tests.integrations import zigbee
from tests.rig.house import World, eventually
from tests.rig.process import dobby

_marks = itertools.count(1000)


@pytest.fixture(scope="session")
async def broker(tmp_path_factory):
    """The port of a Mosquitto on loopback."""
    program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "These tests need Mosquitto, which script/test installs."
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = tmp_path_factory.mktemp("broker") / "mosquitto.conf"
    settings.write_text(
        f"listener {port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\nlog_dest none\n"
    )
    process = await asyncio.create_subprocess_exec(program, "-c", settings)

    def is_listening():
        assert process.returncode is None
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return True

    try:
        await eventually(is_listening)
        yield port
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


@pytest.fixture(scope="session")
async def bridge(broker):
    blinds = [zigbee.Blind("Left blind", "Lounge"), zigbee.Blind("Right blind", "Lounge")]
    devices = [
        zigbee.Bulb("Desk lamp", "Study"),
        zigbee.Bulb("Shelf lamp", "Study"),
        zigbee.RadiatorValve("Study radiator", "Study"),
        *blinds,
        zigbee.BlindGroup("Bay window", blinds),
        zigbee.Fan("Ceiling fan", "Lounge"),
        zigbee.Lock("Back door", "Kitchen"),
        zigbee.Plug("Kettle", "Kitchen"),
        zigbee.Plug("Oil heater", "Workshop"),
        zigbee.Thermometer("Bench", "Workshop"),
    ]
    async with zigbee.Bridge(devices).running(broker) as running:
        yield running


async def add_integration(world, domain, *answers):
    """Fill in each form of its config flow."""
    flows = "/api/config/config_entries/flow"
    step = await world.request("POST", flows, {"handler": domain})
    for answer in answers:
        step = await world.request("POST", f"{flows}/{step['flow_id']}", answer)
    assert step["type"] == "create_entry", step.get("errors", step)


@pytest.fixture(scope="session")
async def integrated(tmp_path_factory, http, broker, bridge):
    folder = tmp_path_factory.mktemp("integrations")
    (folder / "configuration.yaml").touch()  # MQTT looks there for entities, too.
    instruction, notifiers = folder / "plan.json", folder / "notifiers.json"
    instruction.write_text(json.dumps({"rooms": {}, "floors": {}}))
    family = {"name": "family", "services": [{"action": "mobile_app_pretend_phone"}]}
    notifiers.write_text(json.dumps([{"platform": "group", **family}]))
    options = ("--mqtt", "--units", "metric", "--plan", instruction, "--notifiers", notifiers)
    async with pretend_home(folder, *options) as booted:
        world = World(booted, http)
        plain = {"set_client_cert": False, "set_ca_cert": "off"}
        await add_integration(
            world, "mqtt", {"broker": "127.0.0.1", "port": broker, "other_settings": plain}
        )
        announced = sum(len([*device.entities()]) for device in bridge.devices.values())

        async def has_every_entity():
            states = await world.request("GET", "/api/states")
            own = [it for it in states if not it["entity_id"].startswith("notify.")]
            return sum(it["state"] not in ("unknown", "unavailable") for it in own) >= announced

        await eventually(has_every_entity, patience=40)
        thermostat = {
            "name": "Workshop thermostat",
            "heater": "switch.oil_heater",
            "target_sensor": "sensor.bench_temperature",
            "ac_mode": False,
            "cold_tolerance": 0.3,
            "hot_tolerance": 0.3,
        }
        await add_integration(world, "generic_thermostat", thermostat, {})
        # Home Assistant makes its id from its room and its heater, so the owner shortens it.
        entries = await world.command("config/entity_registry/list")
        (entry,) = [it for it in entries if it["platform"] == "generic_thermostat"]
        await world.command(
            "config/entity_registry/update",
            entity_id=entry["entity_id"],
            new_entity_id="climate.workshop_thermostat",
        )
        await eventually(lambda: world.has("climate.workshop_thermostat"))
        for domain, name, members in (
            ("light", "Reading lights", ("desk_lamp", "shelf_lamp")),
            ("cover", "Street side", ("left_blind", "right_blind")),
            ("notify", "Everyone", ("pretend_phone", "pretend_pager")),
        ):
            group = {"name": name, "entities": [f"{domain}.{it}" for it in members]}
            await add_integration(world, "group", {"next_step_id": domain}, group)
        yield world


@pytest.fixture
async def caught_up(integrated, bridge):
    """Waits until Home Assistant has heard all that the hardware has published."""

    async def caught_up():
        mark = next(_marks)
        bridge["bench"].change(linkquality=mark)

        async def is_heard():
            return (await integrated.state("sensor.bench_linkquality"))["state"] == str(mark)

        await eventually(is_heard)

    return caught_up


@pytest.fixture
async def world(integrated, bridge, caught_up):
    off = {"entity_id": "climate.workshop_thermostat", "hvac_mode": "off"}
    await integrated.request("POST", "/api/services/climate/set_hvac_mode", off)
    bridge.reset()
    await caught_up()
    return integrated


@pytest.fixture(scope="session")
async def first_house(integrated, bridge, tmp_path_factory):
    """The house file that `dobby init` writes, as plain data."""
    folder, booted = tmp_path_factory.mktemp("init"), integrated.booted
    arguments = ("init", "--data", folder, "--url", booted.url, "--yes")
    done = await dobby(*arguments, DOBBY_HA_TOKEN=booted.token)
    assert done.code == 0, done
    return yaml.safe_load((folder / "house.yaml").read_text())


@pytest.fixture
async def idle(idle, first_house):
    """That house with the groups added. Only a skip of the clock passes a deadline."""
    groups = {
        "reading_lights": {"type": "light", "entity": "light.reading_lights"},
        "street_side": {"type": "shade", "entity": "cover.street_side"},
        "bay_window": {"type": "shade", "entity": "cover.bay_window"},
    }
    devices = {
        key: {**device, "confirm_within": "60s"}
        for key, device in (first_house["devices"] | groups).items()
    }
    idle.house = {**first_house, "devices": devices, "weekly_report": False}
    return idle
