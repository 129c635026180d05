"""The lasting link to Home Assistant. It reconnects, and it never repeats a write."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Protocol

from dobby.hass import phone_buttons, phones, speech
from dobby.hass.pictures import Picture, fetch_picture
from dobby.hass.session import BadToken, HassEndpoint, Session, Unreachable
from dobby.hass.subscriptions import Subscriptions
from dobby.hass.wire import MALFORMED, Config, Rejection
from dobby.values.clock import Clock, back_off
from dobby.values.decisions import Call, Search
from dobby.values.failures import Failure
from dobby.values.reports import Report, Unknown
from dobby.values.signals import Signal
from dobby.values.tasks import Tasks
from dobby.wording import say

ADMIN_WARNING = (
    "Dobby's token is an administrator's. A non-admin user's is safer, and is enough for all but"
    " the buttons on notifications."
)
_LONGEST_WAIT, _STATES_WITHIN = 10, 60
_PICTURES_AT_ONCE = 4

log = logging.getLogger(__name__)


class Listener(Protocol):
    """What the link tells of Home Assistant's entities and of its own state."""

    def configured(self, config: Config) -> None:
        """Called with the configuration, before any report that depends on it."""

    def reported(self, entity: str, report: Report | Unknown) -> None: ...

    def went_unheard(self, seconds: float) -> None:
        """The link failed at some time within the last `seconds`."""

    def linked(self, trouble: Unknown | None) -> None:
        """The link is up and every entity is reported (None), or it is down for this reason."""


class Link:
    """Keeps a session open, follows the managed entities, and sends calls."""

    def __init__(self, endpoint: HassEndpoint, clock: Clock) -> None:
        endpoint.trust()  # A bad file stops the start.
        self.url = endpoint.url
        self.trouble: Failure | None = None
        self.tried = asyncio.Event()  # The first attempt has ended, one way or the other.
        self.pressed: Signal[phone_buttons.PressReport] = Signal()
        self.hears_presses = False
        self._endpoint = endpoint
        self._clock = clock
        self._session: Session | None = None
        self._entities: frozenset[str] = frozenset()
        self._resubscribe = asyncio.Event()
        self._warned = False
        self._fetching = asyncio.Semaphore(_PICTURES_AT_ONCE)

    @property
    def up(self) -> bool:
        return self._session is not None

    @property
    def session(self) -> Session:
        if self._session is None:
            raise self.trouble or Unreachable(self.url, say("Dobby is not connected to it"))
        return self._session

    async def call(self, entity: str, call: Call) -> Rejection | None:
        """Send once. `Unreachable` means that nobody knows whether it was carried out."""
        fields = _service(call.engine or entity, call.service, call)
        return Rejection.parse(await self.session.request("call_service", **fields))

    async def speech_engines(self) -> list[str]:
        return await speech.engines(self.session)

    async def is_available(self, entity: str) -> bool:
        """For an entity that is not followed."""
        return await speech.is_available(self.session, entity)

    async def read(self, entity: str, service: str, call: Call) -> Any:
        """The response of an action that only reads."""
        fields = _service(entity, service, call)
        answer = await self.session.ask("call_service", **fields, return_response=True)
        return answer["response"][entity]

    async def search(self, entity: str, call: Call, search: Search) -> Call | None:
        """The call to send, if the search finds anything."""
        try:
            data = search.choose(await self.read(entity, search.service, call))
        except MALFORMED:
            return None
        return Call(call.service, data) if data else None

    async def picture(self, entity: str) -> Picture:
        async with self._fetching:
            if not self.up:  # A token that has been refused must not be tried again.
                raise Failure(
                    say("Dobby is not connected to Home Assistant, so it has no picture.")
                )
            return await fetch_picture(self._endpoint, entity)

    async def notify(self, target: str, message: phones.PhoneAlert) -> Rejection | None:
        return await phones.send(self.session, target, message)

    async def clear_notification(self, target: str, tag: str) -> None:
        await phones.clear(self.session, target, tag)

    async def call_webhook(self, webhook: str) -> Rejection | None:
        """Call a webhook. No rejection proves little, as a dropped call gets the same answer."""
        answer = await self.session.request("webhook/handle", webhook_id=webhook, method="POST")
        with suppress(*MALFORMED):
            if answer["result"]["status"] == HTTPStatus.METHOD_NOT_ALLOWED:
                return Rejection("method_not_allowed", "POST is not among its allowed_methods")
        return Rejection.parse(answer)

    def follow(self, entities: Iterable[str]) -> None:
        if (wanted := frozenset(entities)) != self._entities:
            self._entities = wanted
            self._resubscribe.set()

    async def run(self, listener: Listener) -> None:
        failures = 0
        while True:
            began = self._clock.steady()
            try:
                async with Session.open(self._endpoint, self._clock) as session:
                    await self._use(session, listener)
            except BadToken as refusal:
                # Trying again could get this machine's address banned.
                self._down(refusal, Unknown.BAD_TOKEN, listener)
                return
            except Failure as trouble:  # Unreachable, or its ca_file is being replaced.
                self._down(trouble, Unknown.UNREACHABLE, listener)
            except MALFORMED as error:
                nonsense = Unreachable(
                    self.url, say("its answer made no sense ({error})", error=repr(error)[:100])
                )
                self._down(nonsense, Unknown.UNREACHABLE, listener)
            except Exception:  # Until the link is restarted, no reading may look current.
                bug = Unreachable(self.url, say("Dobby's link to it hit a fault"))
                self._down(bug, Unknown.UNREACHABLE, listener)
                raise
            failures = 0 if self._clock.steady() - began > 60 else failures + 1
            await self._clock.sleep(back_off(failures, longest=_LONGEST_WAIT))

    def _down(self, trouble: Failure, why: Unknown, listener: Listener) -> None:
        self._session = None
        is_news, was_tried = type(trouble) is not type(self.trouble), self.tried.is_set()
        self.trouble = trouble
        self.tried.set()  # Before the listener, whose bug must not hang the start.
        if is_news:
            if why is Unknown.UNREACHABLE:
                log.warning("%s Dobby keeps trying.", trouble)
            elif was_tried:  # At the first attempt, the daemon says it and stops.
                log.error("%s", trouble)
            listener.linked(why)

    async def _use(self, session: Session, listener: Listener) -> None:
        await session.ask("supported_features", features={"coalesce_messages": 1})
        user = await session.ask("auth/current_user")
        if user["is_admin"] and not (self._warned or self._endpoint.is_supervisors):
            self._warned = True
            log.warning(ADMIN_WARNING)
        # Asking in vain would put an error in Home Assistant's log.
        self.hears_presses = user["is_admin"] and await phone_buttons.listen(
            session, self.pressed.emit
        )

        stale, tasks = asyncio.Event(), Tasks()
        await session.subscribe(
            "subscribe_events", lambda _: stale.set(), stale.set, event_type="core_config_updated"
        )
        config = Config.parse(await session.ask("get_config"))
        listener.configured(config)
        following = Subscriptions(
            session,
            user["id"],
            config,
            listener.reported,
            self._resubscribe.set,
            tasks,
            self._clock,
        )

        async def follow_entities() -> None:
            while True:
                self._resubscribe.clear()
                try:
                    async with asyncio.timeout(_STATES_WITHIN):
                        await following.switch_to(self._entities)
                except TimeoutError:
                    raise Unreachable(self.url, say("it never sent its devices' states")) from None
                if self._session is None:
                    self._loaded(session, listener)
                await self._resubscribe.wait()

        async def follow_config() -> None:
            while True:
                # It says when it has finished starting, but looking again costs little.
                await self._clock.sleep(3600 if following.config.running else 5, until=stale)
                stale.clear()
                following.config = Config.parse(await session.ask("get_config"))
                listener.configured(following.config)
                following.name_the_absent()

        async def until_ended() -> None:
            raise await session.ended()

        try:
            async with asyncio.TaskGroup() as group:
                for work in (follow_entities, follow_config, until_ended, tasks.raise_first_bug):
                    group.create_task(work())
        except ExceptionGroup as failed:
            if self._session:
                listener.went_unheard(self._clock.steady() - session.heard_at)
            raise failed.exceptions[0] from None
        finally:
            self._session = None
            await tasks.cancel()

    def _loaded(self, session: Session, listener: Listener) -> None:
        if self.trouble:
            log.info("Home Assistant is back.")
        self._session, self.trouble = session, None
        listener.linked(None)
        self.tried.set()


def _service(entity: str, service: str, call: Call) -> dict[str, Any]:
    domain, target = entity.partition(".")[0], {"entity_id": entity}
    return {"domain": domain, "service": service, "service_data": dict(call.data), "target": target}
