"""One look at Home Assistant, on a connection of its own, for the doctor."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from http import HTTPStatus

from dobby.hass import phones, speech
from dobby.hass.session import HassEndpoint, Session, Unreachable
from dobby.hass.unsendable import all_states
from dobby.hass.wire import MALFORMED
from dobby.house.model import House
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.wording import say, sentences


class Reachability(Enum):
    """What becomes of an urgent message that is sent to a notify action or entity."""

    SOUNDS = auto()
    SILENT = auto()  # It arrives without the data that makes it sound.
    DEPENDS = auto()  # An action that may be a group of phones, or anything else.
    UNCHECKED = auto()  # Home Assistant would not say whether it has that action.
    NOWHERE = auto()


@dataclass(frozen=True)
class ProbeResult:
    """What the doctor learns from Home Assistant."""

    version: str
    is_admin: bool
    states: dict[str, str]  # By entity.
    unsendable: set[str]  # Entities with a value that Home Assistant cannot serialise.
    ahead: float | None  # Seconds by which its clock is ahead of this machine's.
    addresses: tuple[str, str]  # The connection's two ends.
    phones: dict[str, Reachability]  # Each of the house's, with a group of entities as its members.
    has_webhook: bool  # The heartbeat's.
    is_supervisors: bool = False  # The token is an add-on's.
    speech_engines: tuple[str, ...] = ()  # Those that are available, the preferred first.


async def probe(endpoint: HassEndpoint, clock: Clock, house: House) -> ProbeResult:
    try:
        async with Session.open(endpoint, clock) as session:
            theirs, ours, addresses = session.opened_at, clock.now(), session.addresses
            states, heartbeat = await all_states(session), house.heartbeat
            targets = [target for person in house.people.values() for target in person.notify]
            return ProbeResult(
                version=str((await session.ask("get_config"))["version"]),
                is_admin=bool((await session.ask("auth/current_user"))["is_admin"]),
                states={entity: report.state for entity, report in states.reports.items()},
                unsendable=states.unsendable,
                ahead=(theirs - ours).total_seconds() if theirs and theirs.tzinfo else None,
                addresses=addresses,
                phones=await _phones(session, targets) if targets else {},
                has_webhook=bool(heartbeat and await _has_webhook(session, heartbeat.webhook)),
                speech_engines=tuple(await speech.engines(session)),
                is_supervisors=endpoint.is_supervisors,
            )
    except MALFORMED:
        trouble = Unreachable(endpoint.url, say("its answer made no sense"))
    except Unreachable as error:
        trouble = error
    raise Failure(
        sentences(trouble.message, say("Check that it is running, and home_assistant.url."))
    )


async def _phones(session: Session, targets: list[str]) -> dict[str, Reachability]:
    entities, actions = await phones.notify_entities(session), await _notify_actions(session)
    found = {}
    for target in targets:
        name, members = target.removeprefix("notify."), phones.recipients(entities, target)
        is_an_action = not members if actions is None else name in actions
        if is_an_action and actions is None and all(it.action != name for it in entities.values()):
            found[target] = Reachability.UNCHECKED
        elif is_an_action:
            found[target] = (
                Reachability.SOUNDS if name.startswith(phones.APP_PREFIX) else Reachability.DEPENDS
            )
        elif not members:
            found[target] = Reachability.NOWHERE
        for member in () if is_an_action else members:
            has_action = member.action and (actions is None or member.action in actions)
            reach = Reachability.SOUNDS if has_action else Reachability.SILENT
            found[member.id] = reach if member.is_available else Reachability.NOWHERE
    return found


async def _notify_actions(session: Session) -> set[str] | None:
    """None if Home Assistant cannot list its actions, as when one's description will not load."""
    with suppress(Unreachable):
        return set((await session.ask("get_services")).get("notify", ()))
    return None


async def _has_webhook(session: Session, webhook: str) -> bool:
    # It answers 200 for a webhook that it lacks, and 405 for a method that one does not allow.
    # A GET is also no heartbeat, so the doctor does not vouch for a Dobby that is down.
    answer = await session.request_in_time("webhook/handle", webhook_id=webhook, method="GET")
    return bool(answer["success"] and answer["result"]["status"] == HTTPStatus.METHOD_NOT_ALLOWED)
