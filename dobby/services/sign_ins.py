"""Sign-ins and tokens. They are held in memory, so the board outlives a database outage."""

from collections import deque
from contextlib import suppress
from datetime import date

from dobby.house.visibility import belongs
from dobby.readings.latest import Readings
from dobby.record import credentials
from dobby.record.connections import Queries, RecordDown
from dobby.record.credentials import Credential
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.locale import short_date
from dobby.values.signals import Signal
from dobby.wording import Message, say

_MOST_GUESSES, _GUESSES_WITHIN = 10, 60


class TooManyGuesses(Failure):
    """One address has tried too many wrong links or codes."""

    def __init__(self) -> None:
        super().__init__(say("That was too many wrong tries. Wait a minute, then try again."))


class SignIns:
    """Signs people in and out, and knows whose each secret is."""

    def __init__(self, *, queries: Queries, readings: Readings, clock: Clock) -> None:
        self.revoked: Signal[bytes] = Signal()  # The hash of the secret.
        self._queries = queries
        self._readings = readings
        self._clock = clock
        self._in_force: dict[bytes, Credential] = {}
        self._last_used: dict[bytes, date] = {}
        self._revocations = 0
        self._guesses: deque[tuple[float, str | None]] = deque(maxlen=10_000)

    async def load(self) -> None:
        await self.drop_the_departed()
        self._in_force = await credentials.in_force(self._queries)

    def belongs(self, person: str) -> bool:
        """Whether the person is in the house file, and their last day has not passed."""
        return belongs(self._readings.house, person, self._readings.locale.date(self._clock.now()))

    async def holder_of(self, secret: str) -> Credential | None:
        """Return whose session or token this is, if it still lets them in."""
        hashed = credentials.digest(secret)
        if not (holder := await self._look_up(hashed)):
            return None
        await self._note_use(hashed)
        # It may have been revoked while its use was being recorded.
        return holder if hashed in self._in_force and self.belongs(holder.person) else None

    def why_shut_out(self, secret: str) -> Message | None:
        """Return the reason, if the secret is good but its person's last day has passed."""
        holder = self._in_force.get(credentials.digest(secret))
        return self.why_past_their_day(holder.person) if holder else None

    def why_past_their_day(self, key: str) -> Message | None:
        """Return what to tell a person whose last day has passed, and None for anyone else."""
        person = self._readings.house.people.get(key)
        if not (person and person.until) or self.belongs(key):
            return None
        return say(
            "Your last day in this house was {day}."
            " Ask an owner to change it under Admin, and this sign-in will work again.",
            day=short_date(person.until),
        )

    async def invited_by(self, link: str) -> str | None:
        """Return the person whom a link is for, without spending the link."""
        return await credentials.invited(self._queries, link, self._clock.now())

    async def sign_in(self, link_or_code: str, *, address: str | None, browser: str) -> str | None:
        """Spend a link or a code, and return the new session's secret."""
        # Counted before it is tried, or a thousand guesses at once would all be the first.
        guess = self._count_guess(address)
        label = "".join(filter(str.isprintable, browser))[:200]
        session = await credentials.spend(self._queries, link_or_code, self._clock.now(), label)
        if session:
            self._guesses.remove(guess)
        return session

    async def sign_out(self, secret: str) -> None:
        hashed = credentials.digest(secret)
        await credentials.end(self._queries, hashed, self._clock.now())
        self._forget([hashed])

    async def revoke(self, sign_in: int) -> None:
        self._forget(await credentials.revoke(self._queries, sign_in, self._clock.now()))

    async def drop_the_departed(self) -> None:
        """Sign out whoever has left the house file, so that the next with their id gets nothing."""
        people = list(self._readings.house.people)
        self._forget(await credentials.revoke_all_but(self._queries, people, self._clock.now()))

    def _forget(self, hashes: list[bytes]) -> None:
        self._revocations += 1
        for hashed in hashes:
            self._in_force.pop(hashed, None)
            self.revoked.emit(hashed)

    async def _note_use(self, hashed: bytes) -> None:
        """Record a day's first use only, so that requests do not each wait for a write."""
        now = self._clock.now()
        if self._last_used.get(hashed) != (today := self._readings.locale.date(now)):
            self._last_used[hashed] = today
            with suppress(RecordDown):
                await credentials.note_use(self._queries, hashed, now)

    async def _look_up(self, hashed: bytes) -> Credential | None:
        while hashed not in self._in_force:  # It may have been minted a moment ago.
            before = self._revocations
            if not (found := await credentials.in_force(self._queries, hashed)):
                return None
            if before == self._revocations:
                self._in_force |= found
        return self._in_force[hashed]

    def _count_guess(self, address: str | None) -> tuple[float, str | None]:
        now = self._clock.steady()
        while self._guesses and self._guesses[0][0] < now - _GUESSES_WITHIN:
            self._guesses.popleft()
        if sum(guesser == address for _, guesser in self._guesses) >= _MOST_GUESSES:
            raise TooManyGuesses
        self._guesses.append((now, address))
        return now, address
