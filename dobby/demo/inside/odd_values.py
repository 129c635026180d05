"""An administrator's `pretend.change_oddly`: `pretend.change`, for values that JSON cannot carry.

Its `to` is a Python literal, so it can hold bytes or broken Unicode, as real integrations' do.
"""

import ast

from homeassistant import core
from homeassistant.helpers import service


def register(hass: core.HomeAssistant) -> None:
    async def change_oddly(call: core.ServiceCall) -> None:
        data = {**call.data, "to": ast.literal_eval(call.data["to"])}
        await hass.services.async_call("pretend", "change", data, blocking=True)

    service.async_register_admin_service(hass, "pretend", "change_oddly", change_oddly, dict)
