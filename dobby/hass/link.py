"""The standing link to Home Assistant. It reconnects, and it never repeats a write."""

import asyncio
import logging
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, Protocol

from dobby.hass.session import MALFORMED, BadToken, Session, Unreachable
from dobby.hass.wire import Config, Entities, Rejection
from dobby.values.clock import Clock, back_off
from dobby.values.failures import Failure
from dobby.values.plans import Call
from dobby.values.reports import Report, Unknown
from dobby.values.tasks import Tasks

_LONGEST_WAIT = 10

log = logging.getLogger(__name__)


class Listener(Protocol):
    def configured(self, config: Config) -> None:
        """Always heard before the reports that depend on it."""

    def reported(self, entity: str, report: Report | Unknown) -> None: ...

    def linked(self, trouble: Unknown | None) -> None:
        """With None, every entity has just been reported. Otherwise none is known any longer."""


class Link:
    def __init__(self, url: str, token: str, clock: Clock) -> None:
        self.url = url
        self.trouble: Failure | None = None
        self.tried = asyncio.Event()  # The first attempt has ended, one way or the other.
        self._token = token
        self._clock = clock
        self._session: Session | None = None
        self._warned = False

    @property
    def up(self) -> bool:
        return self._session is not None

    async def call(self, entity: str, call: Call) -> Rejection | None:
        """Send once. `Unreachable` means that nobody knows whether it was carried out."""
        if self._session is None:
            raise Unreachable(self.url, "the connection was lost")
        answer = await self._session.request(
            "call_service",
            domain=entity.partition(".")[0],
            service=call.service,
            service_data=dict(call.data),
            target={"entity_id": entity},
        )
        return Rejection.parse(answer)

    async def run(self, entities: Collection[str], listener: Listener) -> None:
        failures = 0
        while True:
            began = self._clock.steady()
            try:
                async with Session.open(self.url, self._token, self._clock) as session:
                    await self._follow(session, entities, listener)
            except BadToken as refusal:
                # Trying again could get this machine's address banned.
                self._down(refusal, Unknown.BAD_TOKEN, listener)
                return
            except Unreachable as trouble:
                self._down(trouble, Unknown.UNREACHABLE, listener)
            except MALFORMED as error:
                nonsense = Unreachable(self.url, f"its answer made no sense ({error!r:.100})")
                self._down(nonsense, Unknown.UNREACHABLE, listener)
            failures = 0 if self._clock.steady() - began > 60 else failures + 1
            await self._clock.sleep(back_off(failures, longest=_LONGEST_WAIT))

    def _down(self, trouble: Failure, why: Unknown, listener: Listener) -> None:
        self._session = None
        if type(trouble) is not type(self.trouble):
            if why is Unknown.UNREACHABLE:
                log.warning("%s Dobby keeps trying.", trouble)
            elif self.tried.is_set():  # At the first attempt, the daemon says it and stops.
                log.error("%s", trouble)
            listener.linked(why)
        self.trouble = trouble
        self.tried.set()

    async def _follow(
        self, session: Session, entities: Collection[str], listener: Listener
    ) -> None:
        await session.request("supported_features", features={"coalesce_messages": 1})
        user = await session.ask("auth/current_user")
        if user["is_admin"] and not self._warned:
            self._warned = True
            log.warning(
                "Dobby's token is an administrator's. A non-admin user's is enough, and safer."
            )

        stale, loaded, tasks = asyncio.Event(), asyncio.Event(), Tasks()
        await session.ask(
            "subscribe_events", lambda _: stale.set(), event_type="core_config_updated"
        )
        config, seen = Config.parse(await session.ask("get_config")), Entities(user["id"])
        listener.configured(config)

        def name_the_absent() -> None:
            for entity in entities:
                if entity not in seen:
                    listener.reported(
                        entity, Unknown.MISSING if config.running else Unknown.STARTING
                    )

        def on_event(event: Mapping[str, Any]) -> None:
            for entity, report in seen.apply(event, config.scale):
                listener.reported(entity, report or Unknown.MISSING)
            if not loaded.is_set():
                loaded.set()
                name_the_absent()
                self._loaded(session, listener)

        async def follow_config() -> None:
            nonlocal config
            with suppress(Unreachable):
                while True:
                    # It says when it has finished starting, but looking again costs little.
                    await self._clock.sleep(3600 if config.running else 5, until=stale)
                    stale.clear()
                    config = Config.parse(await session.ask("get_config"))
                    listener.configured(config)
                    if loaded.is_set():
                        name_the_absent()

        if entities:
            await session.ask("subscribe_entities", on_event, entity_ids=sorted(entities))
        else:  # To Home Assistant, an empty list would mean every entity that it has.
            on_event({})
        tasks.start(follow_config())
        try:
            raise await session.ended()
        finally:
            self._session = None
            await tasks.cancel()

    def _loaded(self, session: Session, listener: Listener) -> None:
        if self.trouble:
            log.info("Home Assistant is back.")
        self._session, self.trouble = session, None
        listener.linked(None)
        self.tried.set()
