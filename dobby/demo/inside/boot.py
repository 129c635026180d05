"""Boot Home Assistant on loopback with the pretend devices, and print how to reach it.

Its ordinary start-up looks for devices on the network and calls home, so this sets up only the
parts that Dobby talks to. That leans on internals, which is why the version is pinned.
"""

import argparse
import asyncio
import importlib
import json
import runpy
import socket
import sys
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from homeassistant import bootstrap, config_entries, core, core_config, loader, setup
from homeassistant.auth import const as groups
from homeassistant.auth import models
from homeassistant.components import http
from homeassistant.components.homeassistant import exposed_entities
from homeassistant.components.http import config as http_settings
from homeassistant.helpers import recorder, service

LOOPBACK = "127.0.0.1"


def keep_to_loopback(event: str, details: tuple[Any, ...]) -> None:
    if event == "socket.getaddrinfo":
        host = details[0]
    elif event in ("socket.connect", "socket.bind", "socket.sendto"):
        host = details[1][0] if isinstance(details[1], tuple) else LOOPBACK
    else:
        return
    if host not in (LOOPBACK, "::1", "localhost"):
        raise PermissionError(f"the demo keeps to this machine, so it will not use {host}")


def dial_from_loopback() -> None:
    """The MQTT client would bind its end to every interface, which `keep_to_loopback` refuses."""
    client = importlib.import_module("paho.mqtt.client").Client
    connect = client._create_socket_connection

    def from_loopback(self: Any) -> Any:
        self._bind_address = LOOPBACK
        return connect(self)

    client._create_socket_connection = from_loopback


async def add(hass: core.HomeAssistant, *components: str) -> None:
    for component in components:
        if not await setup.async_setup_component(hass, component, {}):
            sys.exit(f"Home Assistant's {component} component failed to load.")


async def token(hass: core.HomeAssistant, name: str, group: str) -> str:
    for user in await hass.auth.async_get_users():
        if user.name == name and user.refresh_tokens:
            (refresh,) = user.refresh_tokens.values()
            break
    else:
        refresh = await hass.auth.async_create_refresh_token(
            await hass.auth.async_create_user(name, group_ids=[group]),
            client_name="Dobby's demo",
            token_type=models.TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN,
            access_token_expiration=timedelta(days=365),
        )
    return str(hass.auth.async_create_access_token(refresh))


async def listen(hass: core.HomeAssistant, port: int) -> int:
    async def own_address(*_arguments: object, **_options: object) -> str:
        return LOOPBACK

    http.async_get_source_ip = own_address  # It would ask the network which address it has.
    with socket.create_server((LOOPBACK, port)) as free:
        port = int(free.getsockname()[1])
    # Settings that are not promoted are on trial, and a failed trial listens on every interface.
    settings = await http_settings.async_get_and_load_store(hass)
    wanted = {"server_host": [LOOPBACK], "server_port": port}
    await settings.async_set_pending(http_settings.HTTP_STORAGE_SCHEMA(wanted))
    if settings.pending:
        await settings.async_promote_pending()
    await add(hass, "http", "auth", "websocket_api", "api", "config")
    return port


def describe_only_what_is_loaded() -> None:
    """To list its actions, it would import the camera and voice stacks, which are not installed."""
    prefix = "homeassistant.components."
    service._base_components = lambda: {
        name.removeprefix(prefix): module
        for name, module in sys.modules.copy().items()
        if name.startswith(prefix)
    }


def keep_a_diary(hass: core.HomeAssistant, path: Path) -> None:
    """Each call and each change, unbuffered, so that it is whole even if this is killed."""
    diary = path.open("ab", buffering=0)

    @core.callback  # type: ignore[untyped-decorator]
    def note(event: core.Event) -> None:
        entry = dict(event.data)
        if new := entry.get("new_state"):
            brightness = new.attributes.get("brightness")
            entry = {"entity": new.entity_id, "state": new.state, "brightness": brightness}
        diary.write(
            json.dumps({"at": event.time_fired_timestamp, **entry}, default=str).encode() + b"\n"
        )

    for kind in ("call_service", "state_changed"):
        hass.bus.async_listen(kind, note)


async def live(options: argparse.Namespace) -> None:
    hass = core.HomeAssistant(str(options.folder))
    loader.async_setup(hass)
    hass.config.skip_pip = True
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    try:
        await loader.async_get_custom_components(hass)
        await bootstrap.async_load_base_functionality(hass)
        await add(hass, "homeassistant", "persistent_notification")
        home = {"name": "Demo", "unit_system": options.units, "time_zone": options.time_zone}
        # Somewhere that has its noon at about noon.
        offset = datetime.now(ZoneInfo(options.time_zone)).utcoffset() or timedelta()
        home |= {"latitude": 40, "longitude": (offset / timedelta(minutes=4) + 180) % 360 - 180}
        await core_config.async_process_ha_core_config(
            hass, {**home, "country": options.country, "language": "en", "auth_mfa_modules": []}
        )
        # Whoever is made first owns the place, so that must not be Dobby.
        tokens = {"admin_token": await token(hass, "Owner", groups.GROUP_ID_ADMIN)}
        tokens["token"] = await token(hass, "Dobby", groups.GROUP_ID_USER)
        port = await listen(hass, options.port)

        if options.recorder:  # It must come before any entity.
            recorder.async_initialize_recorder(hass)
            await setup.async_setup_component(hass, "recorder", {"recorder": {}})
        if options.diary:
            keep_a_diary(hass, options.diary)
        pretend = importlib.import_module("pretend")  # Beside this script.
        household = pretend.Household(
            options.folder / "pretend.json", options.extra_lights, options.plan
        )
        await add(hass, *household.domains, *(["conversation"] if options.assist else []))
        await household.move_in(hass)
        importlib.import_module("odd_values").register(hass)
        notifiers = json.loads(options.notifiers.read_text()) if options.notifiers else []
        await setup.async_setup_component(hass, "notify", {"notify": notifiers})
        await add(hass, "webhook")
        describe_only_what_is_loaded()
        if options.mqtt:
            dial_from_loopback()
        if options.voice:
            await add(hass, "wyoming")
        await importlib.import_module("phones").hand_out(hass)
        if options.furnish:
            await runpy.run_path(str(options.furnish))["furnish"](hass)
        if options.automations:
            automations = {"automation": json.loads(options.automations.read_text())}
            await setup.async_setup_component(hass, "automation", automations)
        if options.assist:  # It would keep locks from itself, and so could not be compared.
            for entity in household.devices:
                exposed_entities.async_expose_entity(hass, "conversation", entity, True)
        await hass.async_start()
        print(json.dumps({"url": f"http://{LOOPBACK}:{port}", **tokens}), flush=True)
        await asyncio.to_thread(sys.stdin.read)
        household.save()
    finally:
        await hass.async_stop(force=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--time-zone", default="UTC")
    parser.add_argument("--extra-lights", type=int, default=0)
    parser.add_argument("--units", default="us_customary")
    parser.add_argument("--country", default="US")
    parser.add_argument("--furnish", type=Path, help="a script whose `furnish` adds entities")
    parser.add_argument("--plan", type=Path, help="other rooms and devices, as JSON")
    parser.add_argument("--automations", type=Path, help="a list of them, as JSON")
    parser.add_argument("--notifiers", type=Path, help="a list of notify platforms, as JSON")
    parser.add_argument("--diary", type=Path, help="write each call and change to this file")
    parser.add_argument("--assist", action="store_true", help="also load Assist")
    parser.add_argument("--recorder", action="store_true", help="also load the recorder")
    parser.add_argument("--voice", action="store_true", help="also load Wyoming")
    parser.add_argument("--mqtt", action="store_true", help="let MQTT reach a broker on loopback")
    sys.addaudithook(keep_to_loopback)
    asyncio.run(live(parser.parse_args()))
