"""One look at Home Assistant, on a connection of its own, for the doctor."""

from dataclasses import dataclass

from dobby.hass.session import MALFORMED, Door, Session, Unreachable
from dobby.values.clock import Clock
from dobby.values.failures import Failure


@dataclass(frozen=True)
class Seen:
    version: str
    is_admin: bool
    states: dict[str, str]  # By entity.
    ahead: float | None  # Seconds by which its clock is ahead of this machine's.


async def visit(door: Door, clock: Clock) -> Seen:
    try:
        async with Session.open(door, clock) as session:
            theirs, ours = session.opened_at, clock.now()
            return Seen(
                version=str((await session.ask("get_config"))["version"]),
                is_admin=bool((await session.ask("auth/current_user"))["is_admin"]),
                states={it["entity_id"]: it["state"] for it in await session.ask("get_states")},
                ahead=(theirs - ours).total_seconds() if theirs and theirs.tzinfo else None,
            )
    except MALFORMED:
        trouble = Unreachable(door.url, "its answer made no sense")
    except Unreachable as error:
        trouble = error
    raise Failure(f"{trouble} Check that it is running, and home_assistant.url.")
