"""A Home Assistant user's request to be let in. An owner answers it by saying who they are."""

from collections.abc import Set
from dataclasses import asdict, dataclass
from datetime import date

from dobby.house import rights
from dobby.house.adoption import free_id, id_from
from dobby.house.editing import Patch
from dobby.house.house_file import HouseFile
from dobby.house.model import House
from dobby.house.sections import Role
from dobby.house.voice_and_tools import VOICE
from dobby.proposals.service import ProposalKind, Proposals
from dobby.readings.latest import Readings
from dobby.record import credentials
from dobby.record.entries import Line, LineKind
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.clock import Clock
from dobby.values.failures import BadInput, Failure
from dobby.values.requests import Asker
from dobby.wording import Message, say

KIND = "join"
MOST_WAITING = 10
_NEW_ROLES = {
    Role.ADULT: say("A new adult"),
    Role.CHILD: say("A new child"),
    Role.GUEST: say("A new guest"),
}


@dataclass(frozen=True, kw_only=True)
class HassUser:
    """Somebody who is signed in to Home Assistant."""

    id: str
    name: str
    login: str


class AskedTooOften(Failure):
    """The user has asked today already, or too many others are waiting."""


class JoinRequests(ProposalKind):
    """Puts each request to the owners, and writes `ha_user` once one of them chooses a person."""

    only = say("Only an owner can answer that, and by hand.")

    def __init__(
        self,
        *,
        proposals: Proposals,
        house_file: HouseFile,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self._proposals = proposals
        self._house_file = house_file
        self._readings = readings
        self._record = record
        self._clock = clock
        proposals.handlers[KIND] = self

    def is_waiting(self, user: HassUser) -> bool:
        return any(it.payload["user"]["id"] == user.id for it in self._waiting())

    async def ask(self, user: HassUser) -> None:
        """Tell the owners, unless they have this user's request already."""
        if self.is_waiting(user) or self._readings.house.person_with(user.id):
            return
        if len(self._waiting()) >= MOST_WAITING:
            raise AskedTooOften(say("Too many people are waiting. Speak to an owner."))
        now = self._clock.now()
        proposal = Proposal(
            at=now,
            kind=KIND,
            subject=_subject(user, self._readings.locale.date(now)),
            title=say(
                "Who is {name}, who signs in to Home Assistant as “{login}”?",
                name=user.name,
                login=user.login,
            ),
            payload={"user": asdict(user)},
        )
        if await self._proposals.add([proposal]):
            self._record.enqueue(
                Line(
                    at=now,
                    kind=LineKind.NOTICE,
                    text=say("{name} asks to be let in.", name=user.name),
                    audience=self._readings.house.owners_only,
                    detail={"proposals": [proposal.id]},
                )
            )
        elif not self.is_waiting(user):
            raise AskedTooOften(say("An owner has said no. You can ask again tomorrow."))

    def is_for(self, asker: Asker, proposal: Proposal) -> bool:
        is_an_owner = rights.may_change_house_file(asker, self._readings.house)
        return is_an_owner and self._is_of_a_stranger(proposal)

    def why_not_for(self, asker: Asker, _proposal: Proposal) -> Message:
        if rights.may_change_house_file(asker, self._readings.house):
            return say("They have been let in already.")
        return self.only

    def choices(self, _proposal: Proposal) -> dict[str, Message]:
        people = self._readings.house.people.items()
        return {
            f"person:{key}": say("This is {person}", person=person.name)
            for key, person in people
            if not person.ha_user
        } | {f"new:{role}": label for role, label in _NEW_ROLES.items()}

    async def carry_out(self, _asker: Asker, proposal: Proposal) -> Edit:
        user, choice = HassUser(**proposal.payload["user"]), proposal.payload.get("choice")
        if choice not in self.choices(proposal):
            raise BadInput(say("Choose who they are, from the buttons on their request."))
        past = await credentials.ever_signed_in(self._record.queries)
        await self._house_file.edit(lambda house: _letting_in(user, choice, house, past))
        house = self._house_file.house
        person = next(it for it in house.people.values() if it.ha_user == user.id)
        text = say("{person} can now open Dobby in Home Assistant.", person=person.name)
        return Edit(text, audience=house.owners_only)

    def _waiting(self) -> list[Proposal]:
        return list(filter(self._is_of_a_stranger, self._proposals.of_kind(KIND)))

    def _is_of_a_stranger(self, proposal: Proposal) -> bool:
        return not self._readings.house.person_with(proposal.payload["user"]["id"])


def _subject(user: HassUser, today: date) -> str:
    """A declined subject is never proposed again, so a no lasts for the day."""
    return f"{user.id} {today.isoformat()}"


def _letting_in(user: HassUser, choice: str, house: House, past_people: Set[str]) -> Patch:
    kind, _, chosen = choice.partition(":")
    if kind == "new":
        key = free_id(id_from(user.name) or "person", {VOICE, *house.people, *past_people})
        return {"people": {key: {"role": chosen, "name": user.name, "ha_user": user.id}}}
    if chosen not in house.people or house.people[chosen].ha_user:
        raise Failure(say("That person has been changed since. Choose again."))
    return {"people": {chosen: {"ha_user": user.id}}}
