"""Who is asking. Sign-ins are held in memory, so the board outlives a database outage."""

import secrets
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from datetime import date
from urllib.parse import unquote

from aiohttp import web

from dobby.channels.web.problems import Problem
from dobby.house.visibility import belongs
from dobby.readings.latest import Readings
from dobby.record import credentials
from dobby.record.connections import Queries, RecordDown
from dobby.values.clock import Clock
from dobby.values.locale import short_date
from dobby.values.requests import Asker
from dobby.values.signals import Signal

_COOKIE_LASTS = 400 * 86400  # The most that browsers allow. Every page renews it.
_GUESSES, _GUESSES_WITHIN = 10, 60


class Access:
    def __init__(self, queries: Queries, readings: Readings, clock: Clock, port: int) -> None:
        self.run_key = secrets.token_urlsafe(32)
        self.revoked: Signal[bytes] = Signal()
        self._cookie = f"dobby_{port}"  # Cookies ignore ports, and a demo may run beside a house.
        self.speaker_cookie = f"{self._cookie}_speaker"  # Set by the page, so forms carry it too.
        self._queries = queries
        self._readings = readings
        self._clock = clock
        self._passes: dict[bytes, credentials.Credential] = {}
        self._last_used: dict[bytes, date] = {}
        self._revocations = 0
        self._guesses: deque[tuple[float, str | None]] = deque(maxlen=10_000)

    async def load(self) -> None:
        await self.drop_the_departed()
        self._passes = await credentials.in_force(self._queries)

    async def drop_the_departed(self) -> None:
        """Or whoever is next given their id would inherit their sign-ins."""
        people = list(self._readings.house.people)
        self._forget(await credentials.revoke_all_but(self._queries, people, self._clock.now()))

    async def revoke(self, sign_in: int) -> None:
        self._forget(await credentials.revoke(self._queries, sign_in, self._clock.now()))

    def belongs(self, person: str) -> bool:
        return belongs(self._readings.house, person, self._readings.locale.date(self._clock.now()))

    def _forget(self, hashes: list[bytes]) -> None:
        self._revocations += 1
        for hashed in hashes:
            self._passes.pop(hashed, None)
            self.revoked.emit(hashed)

    async def asker(self, request: web.Request) -> Asker | None:
        if not (secret := self.secret(request)):
            return None
        house, hashed = self._readings.house, credentials.digest(secret)
        if secrets.compare_digest(hashed, credentials.digest(self.run_key)):  # `dobby say`
            holder = credentials.Credential(
                unquote(request.headers.get("Dobby-As", "")) or house.owners[0]
            )
            if holder.person not in house.people:
                raise Problem(
                    404, f"This house has no such person. It has {', '.join(house.people)}."
                )
        else:
            if not (found := await self._look_up(hashed)):
                return None
            await self._note_use(hashed)
            if hashed not in self._passes or not self.belongs(found.person):
                return None
            holder = found
        house = self._readings.house
        person = house.people[holder.person]
        asker = Asker(
            holder.person, person.name + "'s agent" * holder.agent, holder.agent, holder.read_only
        )
        chosen = unquote(request.cookies.get(self.speaker_cookie, ""))
        if request.method == "GET" and chosen not in house.people:
            chosen = ""  # They have left, and the page where another is chosen must still open.
        named = unquote(request.headers.get("Dobby-Speaker", "")) or chosen
        if not (named and person.shared):
            return asker
        if named not in house.people:
            raise Problem(
                400, "Whoever is chosen as the speaker is not in this house. Choose again."
            )
        return replace(asker, speaker=f"{house.people[named].name} ({asker.speaker})", named=named)

    def why_shut_out(self, request: web.Request) -> str | None:
        """The reason, if the request's sign-in is good but its person's last day has passed."""
        held = self._passes.get(credentials.digest(self.secret(request)))
        person = self._readings.house.people.get(held.person) if held else None
        if not (held and person and person.until) or self.belongs(held.person):
            return None
        return (
            f"Your last day in this house was {short_date(person.until)}."
            " Ask an owner to change it under Admin, and this sign-in will work again."
        )

    async def _note_use(self, hashed: bytes) -> None:
        """Record a day's first use only, so that requests do not each wait for a write."""
        now = self._clock.now()
        if self._last_used.get(hashed) != (today := self._readings.locale.date(now)):
            self._last_used[hashed] = today
            with suppress(RecordDown):
                await credentials.note_use(self._queries, hashed, now)

    async def _look_up(self, hashed: bytes) -> credentials.Credential | None:
        while hashed not in self._passes:  # It may have been minted a moment ago.
            before = self._revocations
            if not (found := await credentials.in_force(self._queries, hashed)):
                return None
            if before == self._revocations:
                self._passes |= found
        return self._passes[hashed]

    async def sign_in(self, request: web.Request, secret: str, response: web.Response) -> bool:
        now, agent = self._clock.now(), request.headers.get("User-Agent", "")
        # Counted before it is tried, or a thousand guesses at once would all be the first.
        guess = self._count_guess(request.remote)
        label = "".join(filter(str.isprintable, agent))[:200]
        if not (session := await credentials.spend(self._queries, secret, now, label)):
            return False
        self._guesses.remove(guess)
        self._set_cookie(request, response, session)
        return True

    async def sign_out(self, request: web.Request, response: web.Response) -> None:
        hashed = credentials.digest(self.secret(request))
        await credentials.end(self._queries, hashed, self._clock.now())
        self._forget([hashed])
        response.del_cookie(self._cookie)

    def renew(self, request: web.Request, response: web.Response) -> None:
        if session := request.cookies.get(self._cookie):
            self._set_cookie(request, response, session)

    def on_revocation(
        self, request: web.Request, then: Callable[[], None]
    ) -> AbstractContextManager[None]:
        own = credentials.digest(self.secret(request))
        return self.revoked.subscribe(lambda hashed: then() if hashed == own else None)

    def secret(self, request: web.Request) -> str:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        return (
            token.strip() if scheme.lower() == "bearer" else request.cookies.get(self._cookie, "")
        )

    def _set_cookie(self, request: web.Request, response: web.Response, session: str) -> None:
        # Behind a proxy, the request that Dobby sees is plain HTTP.
        public = self._readings.house.web.public_url or ""
        secure = request.secure or public == f"https://{request.host}"
        response.set_cookie(
            self._cookie,
            session,
            max_age=_COOKIE_LASTS,
            httponly=True,
            samesite="Lax",
            secure=secure,
        )

    def _count_guess(self, address: str | None) -> tuple[float, str | None]:
        now = self._clock.steady()
        while self._guesses and self._guesses[0][0] < now - _GUESSES_WITHIN:
            self._guesses.popleft()
        if sum(guesser == address for _, guesser in self._guesses) >= _GUESSES:
            raise Problem(429, "That was too many wrong tries. Wait a minute, then try again.")
        self._guesses.append((now, address))
        return now, address
