"""A pretend phone, as the companion app makes one, and a pager that is a notify entity.

What each was last sent is in the states `pretend.phone` and `pretend.pager`.
"""

import logging
from datetime import timedelta

from homeassistant import core
from homeassistant.components import notify
from homeassistant.helpers import entity_platform


class Pager(notify.NotifyEntity):
    """A notify entity that is not a phone."""

    entity_id = "notify.pretend_pager"
    _attr_supported_features = notify.NotifyEntityFeature.TITLE

    async def async_send_message(self, message: str, title: str | None = None) -> None:
        self.hass.states.async_set("pretend.pager", title or "", {"message": message})


class Phone(notify.NotifyEntity):
    """The app gives a phone an entity as well as an action. The entity takes no data."""

    entity_id = "notify.pretend_phone"
    _attr_unique_id = "phone"
    _attr_supported_features = notify.NotifyEntityFeature.TITLE

    def __init__(self) -> None:
        self._attr_device_info = {"identifiers": {("mobile_app", "phone")}, "name": "Pretend Phöne"}

    async def async_send_message(self, message: str, title: str | None = None) -> None:
        self.hass.states.async_set("pretend.phone", title or "", {"message": message})


async def hand_out(hass: core.HomeAssistant) -> None:
    async def ring(call: core.ServiceCall) -> None:
        hass.states.async_set("pretend.phone", call.data.get("title", ""), dict(call.data))

    hass.services.async_register("notify", "mobile_app_pretend_phone", ring)
    await hass.data["notify"].async_add_entities([Pager()])
    app = entity_platform.EntityPlatform(
        hass=hass,
        logger=logging.getLogger(__name__),
        domain="notify",
        platform_name="mobile_app",
        platform=None,
        scan_interval=timedelta(hours=1),
        entity_namespace=None,
    )
    app.config_entry = hass.config_entries.async_get_entry("pretend")  # A device needs one.
    await app.async_add_entities([Phone()])
