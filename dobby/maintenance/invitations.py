"""Inviting a person to sign in, and listing who is signed in."""

from dataclasses import dataclass

from dobby.house.visibility import belongs
from dobby.readings.latest import Readings
from dobby.record import credentials
from dobby.record.credentials import Credential, Invitation, SignIn
from dobby.record.writer import Record
from dobby.values.clock import Clock


@dataclass(frozen=True, kw_only=True)
class Invitations:
    """Makes invitations and tokens, and lists them with the sign-ins that are in force."""

    readings: Readings
    record: Record
    clock: Clock

    async def invite(self, person: str) -> Invitation | None:
        """Return a link and a code, or None if the person has no place in the house today."""
        now = self.clock.now()
        if not belongs(self.readings.house, person, self.readings.locale.date(now)):
            return None
        return await credentials.invite(self.record.queries, person, now)

    async def make_token(self, holder: Credential, name: str) -> str | None:
        """Return a bearer token, or None if the person has no place in the house today."""
        now = self.clock.now()
        if not belongs(self.readings.house, holder.person, self.readings.locale.date(now)):
            return None
        return await credentials.mint(self.record.queries, holder, now, name)

    async def sign_ins(self) -> list[SignIn]:
        return await credentials.sign_ins(self.record.queries, self.clock.now())
