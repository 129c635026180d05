"""Furnishes a Home Assistant from the untidy.yaml in its folder. It runs in that one's Python.

The registries and Assist are real. Each entity is only a state, which `_effect` moves at once.
"""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from homeassistant import const, core, setup
from homeassistant.components.homeassistant import exposed_entities
from homeassistant.helpers import area_registry, device_registry, entity_registry, floor_registry

_POWER = {"turn_on": "on", "turn_off": "off"}
# By domain, each action and the state that it leaves. None leaves the state as it is.
_ACTIONS: dict[str, dict[str, str | None]] = {
    "light": {**_POWER},
    "switch": {**_POWER},
    "input_boolean": {**_POWER},
    "fan": {**_POWER, "set_percentage": "on", "set_preset_mode": "on"},
    "lock": {"lock": "locked", "unlock": "unlocked"},
    "cover": {"open_cover": "open", "close_cover": "closed", "set_cover_position": "open"},
    "climate": {
        "turn_on": "heat",
        "turn_off": "off",
        "set_hvac_mode": None,
        "set_temperature": None,
    },
    "vacuum": {
        "start": "cleaning",
        "pause": "paused",
        "stop": "idle",
        "return_to_base": "returning",
    },
    "media_player": {
        **_POWER,
        "media_play": "playing",
        "media_pause": "paused",
        "media_stop": "idle",
        **dict.fromkeys(("media_next_track", "media_previous_track")),
        **dict.fromkeys(("volume_set", "volume_up", "volume_down", "volume_mute", "select_source")),
    },
    **{domain: {"select_option": None} for domain in ("select", "input_select")},
    **{domain: {"set_value": None} for domain in ("number", "input_number")},
    **{domain: {"turn_on": "run"} for domain in ("scene", "script")},
    "button": {"press": "run"},
}
_WITH_INTENTS = ("light", "fan", "cover", "climate", "vacuum", "media_player", "weather")
_STEPS = {
    "volume_up": ("volume_level", 0.05),
    "volume_down": ("volume_level", -0.05),
    "media_next_track": ("media_track", 1),
    "media_previous_track": ("media_track", -1),
}
_RENAMED = {"position": "current_position"}


def _effect(old: core.State, action: str, data: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The state and attributes after an action."""
    state = _ACTIONS[old.domain][action] or old.state
    state = str(data.pop("hvac_mode", data.pop("option", data.pop("value", state))))
    new = {_RENAMED.get(name, name): value for name, value in data.items()}
    if state == "run":
        return old.state, {"last_run": datetime.now(UTC).isoformat()}
    if old.domain == "light" and state == "on":
        level = new.get("brightness", old.attributes.get("brightness") or 255)
        percent = float(new.pop("brightness_pct", level / 2.55)) + new.pop("brightness_step_pct", 0)
        new["brightness"] = round(min(100, max(0, percent)) * 2.55)
    if old.domain == "cover":
        new.setdefault("current_position", 100 if state == "open" else 0)
        state = "open" if new["current_position"] else "closed"
    if action in _STEPS:
        name, step = _STEPS[action]
        new[name] = round(old.attributes.get(name, 0) + step, 2)
    return ("off" if 0 in (new.get("brightness"), new.get("percentage")) else state), new


def _members(state: core.State) -> list[str]:
    """Those of a light group. A scene lists entities too, and leaves them alone here."""
    return list(state.attributes.get("entity_id", ())) if state.domain == "light" else []


async def _obey(call: core.ServiceCall) -> None:
    hass, data = call.hass, dict(call.data)
    named = data.pop("entity_id")
    waiting = [named] if isinstance(named, str) else list(named)
    while waiting:
        if (old := hass.states.get(waiting.pop())) and old.state != "unavailable":
            state, new = _effect(old, call.service, dict(data))
            hass.states.async_set(old.entity_id, state, old.attributes | new, context=call.context)
            waiting += _members(old)
    for group in filter(_members, hass.states.async_all("light")):
        members = filter(None, map(hass.states.get, _members(group)))
        lit = [member for member in members if member.state == "on"]
        levels = [member.attributes.get("brightness") or 255 for member in lit]
        brightness = {"brightness": sum(levels) // len(levels)} if lit else {}
        hass.states.async_set(
            group.entity_id, "on" if lit else "off", group.attributes | brightness
        )


async def _reset(house: dict[str, Any], call: core.ServiceCall) -> None:
    """Put every entity back, but for those that `given` changes."""
    for entity in house["entities"]:
        given = call.data.get("given", {}).get(entity["id"], {})
        attributes = {**entity.get("attributes", {}), **given.get("attributes", {})}
        state = given.get("state", entity.get("state", "unknown"))
        call.hass.states.async_set(
            entity["id"], str(state), attributes | {"friendly_name": entity["name"]}
        )


def _register(hass: core.HomeAssistant, house: dict[str, Any]) -> None:
    floors, areas = floor_registry.async_get(hass), area_registry.async_get(hass)
    devices, entities = device_registry.async_get(hass), entity_registry.async_get(hass)
    area_ids, device_ids = {}, {}
    for area in house["areas"]:
        name = area.get("floor")
        floor = name and (floors.async_get_floor_by_name(name) or floors.async_create(name))
        area_ids[area["id"]] = areas.async_create(
            area["name"], floor_id=floor and floor.floor_id
        ).id
    for device in house["devices"]:
        device_ids[device["id"]] = devices.async_get_or_create(
            config_entry_id="pretend",
            identifiers={("untidy", device["id"])},
            name=device["name"],
            manufacturer=device.get("maker"),
        ).id
        devices.async_update_device(
            device_ids[device["id"]], area_id=area_ids.get(device.get("area"))
        )
    platforms = {device["id"]: device.get("platform") for device in house["devices"]}
    for entity in house["entities"]:
        domain, _, name = entity["id"].partition(".")
        entry = entities.async_get_or_create(
            domain,
            platforms.get(entity.get("part_of")) or domain,
            name,
            suggested_object_id=name,
            original_name=entity["name"],
            device_id=device_ids.get(entity.get("part_of")),
            entity_category=entity.get("category") and const.EntityCategory(entity["category"]),
            hidden_by=entity_registry.RegistryEntryHider.USER if entity.get("hidden") else None,
        )
        entities.async_update_entity(
            entry.entity_id,
            area_id=area_ids.get(entity.get("area")),
            aliases=[*entry.aliases, *entity.get("aliases", ())],
        )
        is_in_sight = not (entity.get("hidden") or entity.get("category"))
        exposed_entities.async_expose_entity(hass, "conversation", entry.entity_id, is_in_sight)


async def furnish(hass: core.HomeAssistant) -> None:
    for domain in _WITH_INTENTS:
        await setup.async_setup_component(hass, domain, {})
    house = yaml.safe_load(Path(hass.config.path("untidy.yaml")).read_bytes())
    _register(hass, house)
    for domain, actions in _ACTIONS.items():
        for action in actions:
            hass.services.async_register(domain, action, _obey)
    hass.services.async_register("untidy", "reset", partial(_reset, house))
    await hass.services.async_call("untidy", "reset", blocking=True)
