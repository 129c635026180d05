"""Home Assistant's users, which only an administrator's token may list."""

from dobby.hass.session import Session
from dobby.hass.wire import MALFORMED
from dobby.values.failures import Failure
from dobby.wording import say

_ADMINISTRATORS = "system-admin"


async def administrators(session: Session) -> set[str]:
    """The ids of the people who administer it. Its owner does, whatever their groups."""
    answer = await session.request_in_time("config/auth/list")
    try:
        return {
            user["id"]
            for user in answer["result"]
            if user["is_active"]
            and not user["system_generated"]
            and (user["is_owner"] or _ADMINISTRATORS in user["group_ids"])
        }
    except MALFORMED:
        raise Failure(say("Home Assistant would not say who its administrators are.")) from None
