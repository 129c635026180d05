"""A pretend phone, as the companion app makes one, and a pager that is a notify entity.

What each was last sent is in the states `pretend.phone` and `pretend.pager`.
"""

from homeassistant import core
from homeassistant.components import notify


class Pager(notify.NotifyEntity):
    entity_id = "notify.pretend_pager"
    _attr_supported_features = notify.NotifyEntityFeature.TITLE

    async def async_send_message(self, message: str, title: str | None = None) -> None:
        self.hass.states.async_set("pretend.pager", title or "", {"message": message})


async def hand_out(hass: core.HomeAssistant) -> None:
    async def ring(call: core.ServiceCall) -> None:
        hass.states.async_set("pretend.phone", call.data.get("title", ""), dict(call.data))

    hass.services.async_register("notify", "mobile_app_pretend_phone", ring)
    await hass.data["notify"].async_add_entities([Pager()])
