"""Pretend selects, numbers, buttons and pictures, and Home Assistant's own scenes and helpers."""

import io
from typing import Any, ClassVar

from aiohttp import web
from homeassistant import core, setup
from homeassistant.components import button, http, image, number, select
from homeassistant.helpers import entity_registry
from homeassistant.util import dt
from PIL import Image, ImageDraw

from pretend_entity import Pretend

_CANDLELIGHT = {"light.reading_lamp": {"state": "on", "brightness": 40}, "light.floor_lamp": "off"}
_LIGHT_OFF = {"action": "light.turn_off", "target": {"entity_id": "light.kitchen"}}
_UNLOCK = {"action": "lock.unlock", "target": {"entity_id": "lock.front_door"}}
_CONFIGURATION: dict[str, Any] = {
    "scene": [
        {"id": "candlelight", "name": "Candlelight", "entities": _CANDLELIGHT},
        {"id": "party", "name": "Party", "entities": {"lock.front_door": "unlocked"}},
    ],
    "script": {
        "wind_down": {"alias": "Wind down", "sequence": [_LIGHT_OFF]},
        "let_them_in": {"alias": "Let them in", "sequence": [_UNLOCK]},
    },
    "input_select": {"season": {"name": "Season", "options": ["Summer", "Winter"]}},
    "input_number": {
        "fish_food": {
            "name": "Fish food", "min": 1, "max": 5, "step": 0.5, "unit_of_measurement": "g"
        }
    },
    "input_button": {"dinner_gong": {"name": "Dinner gong"}},
}  # fmt: skip
_MAPPED_ROOMS = {"kitchen": ["1"], "living_room": ["2", "3"], "hall": ["4"]}


class Selector(Pretend, select.SelectEntity):
    """A choice of strengths."""

    usual: ClassVar = {
        "options": ["gentle", "standard", "extra_strong"],
        "current_option": "standard",
    }

    async def async_select_option(self, option: str) -> None:
        self.obey(current_option=option)


class Minutes(Pretend, number.NumberEntity):
    """A length of time, in steps of five minutes."""

    usual: ClassVar = {
        "native_value": 20,
        "native_min_value": 5,
        "native_max_value": 60,
        "native_step": 5,
        "native_unit_of_measurement": "min",
    }

    async def async_set_native_value(self, value: float) -> None:
        self.obey(native_value=value)


class PushButton(Pretend, button.ButtonEntity):
    """A button that counts its presses."""

    usual: ClassVar = {"presses": 0}

    async def async_press(self) -> None:
        self.obey(presses=self.now["presses"] + 1)


def _front_step() -> bytes:
    picture = Image.new("RGB", (640, 360), "#bcd6e6")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 220, 640, 360), "#7fa36b")
    pen.polygon([(290, 220), (350, 220), (460, 360), (180, 360)], "#cfc4ae")
    pen.rectangle((360, 290, 420, 335), "#a9773f")
    picture.save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


class Still(Pretend, image.ImageEntity):
    """A doorbell's last picture. With `text`, it sends that instead, `repeats` times over."""

    usual: ClassVar = {"text": None, "repeats": 1}

    def add_to_platform_start(self, hass: core.HomeAssistant, *others: Any) -> None:
        image.ImageEntity.__init__(self, hass)
        self._attr_image_last_updated = dt.utcnow()
        super().add_to_platform_start(hass, *others)

    async def async_image(self) -> bytes:
        text = self.now["text"]
        return bytes(text.encode() * self.now["repeats"]) if text else _front_step()


class CameraProxy(http.HomeAssistantView):
    """Stands in for the camera component's route. That needs video libraries, which are large."""

    url, name = "/api/camera_proxy/{entity_id}", "api:camera:image"

    async def get(self, request: web.Request, entity_id: str) -> web.Response:
        if request.app[http.KEY_HASS].states.get(entity_id) is None:
            raise web.HTTPNotFound
        return web.Response(body=_front_step(), content_type="image/jpeg")


async def install(hass: core.HomeAssistant) -> None:
    for domain in _CONFIGURATION:
        if not await setup.async_setup_component(hass, domain, _CONFIGURATION):
            raise RuntimeError(f"Home Assistant's {domain} component failed to load.")
    hass.http.register_view(CameraProxy())
    entity_registry.async_get(hass).async_update_entity_options(
        "vacuum.robot", "vacuum", {"area_mapping": _MAPPED_ROOMS}
    )
