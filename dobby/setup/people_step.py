"""The people step: Home Assistant's persons and phones, with the owner's answers on top."""

from collections.abc import Mapping
from itertools import count

from dobby.house.adoption import free_id, id_from
from dobby.house.sections import Role
from dobby.house.voice_and_tools import VOICE
from dobby.setup.draft import Draft, Member
from dobby.setup.fields import wrong_with_name
from dobby.setup.people import OWNER, SuggestedPerson
from dobby.setup.suggestion import Suggestion
from dobby.values.text import folded, scrub
from dobby.wording import Message, say

_ADDED = "added"


class PeopleStep:
    """The form's rows and values. The last row is blank, for adding somebody."""

    def __init__(self, suggestion: Suggestion, phones: Mapping[str, str], draft: Draft) -> None:
        """`phones` gives each one's name, by its notify target."""
        self.phones = phones
        self._draft = draft
        self._suggested = {it.entity: it for it in suggestion.people if it.entity}
        self._likely_owner = suggestion.people[0].entity
        if draft.ha_user:
            own = (it.entity for it in suggestion.people if it.ha_user == draft.ha_user)
            self._likely_owner = next(own, None)

    @property
    def members(self) -> dict[str, Member]:
        draft = self._draft.members
        rows = {
            key: draft.get(key, Member(name=it.name)) for key, it in self._suggested.items()
        } | {key: it for key, it in draft.items() if key.startswith(_ADDED) and it.name}
        spare = next(key for n in count(1) if (key := f"{_ADDED}-{n}") not in rows)
        return rows | {spare: Member(name="")}

    @property
    def me(self) -> str:
        """The key of whoever is setting up. It is empty if that has yet to be said."""
        members = self.members
        only = next(iter(members)) if len(members) == 1 else None
        return next((it for it in (self._draft.me, self._likely_owner, only) if it in members), "")

    @property
    def values(self) -> dict[str, str]:
        """By the name of each input."""
        members, values = self.members, {"me": self.me}
        for key, member in members.items():
            values |= {f"name.{key}": member.name, f"role.{key}": str(member.role or "")}
        for phone in self.phones:
            carriers = (key for key, it in self._suggested.items() if phone in it.phones)
            carrier = self._draft.phones.get(phone, next(carriers, ""))
            values[f"phone.{phone}"] = carrier if carrier in members else ""
        return values

    def take(self, values: Mapping[str, str]) -> None:
        """Put the values in the draft, right or wrong."""
        self._draft.members = {
            key: Member(
                name=" ".join(scrub(values[f"name.{key}"]).split()),
                role=Role(role) if (role := values[f"role.{key}"]) in list(Role) else None,
            )
            for key in self.members
        }
        self._draft.me = scrub(values["me"]) or None
        self._draft.phones = {phone: scrub(values[f"phone.{phone}"]) for phone in self.phones}

    @property
    def errors(self) -> dict[str, Message]:
        """By the name of each input."""
        errors = {} if self.me else {"me": say("Choose “This is me” for one person.")}
        names = set[str]()
        for key, member in self._included().items():
            if wrong := wrong_with_name(member.name):
                errors[f"name.{key}"] = wrong
            elif folded(member.name) in names:
                errors[f"name.{key}"] = say("Two people have this name. Tell them apart.")
            names.add(folded(member.name))
        return errors

    def people(self) -> list[SuggestedPerson]:
        """Return the household for the house file, with its owner first."""
        values, me = self.values, self.me
        people: list[SuggestedPerson] = []
        for key, member in sorted(self._included().items(), key=lambda pair: pair[0] != me):
            known = self._suggested.get(key)
            taken = {VOICE, OWNER, *(it.id for it in people)}
            people.append(
                SuggestedPerson(
                    id=OWNER if key == me else free_id(id_from(member.name) or "person", taken),
                    name=member.name,
                    role=Role.OWNER if key == me else member.role or Role.ADULT,
                    phones=tuple(it for it in self.phones if values[f"phone.{it}"] == key),
                    entity=known.entity if known else None,
                    ha_user=self._user_of(known, is_me=key == me),
                )
            )
        return people

    def _user_of(self, known: SuggestedPerson | None, *, is_me: bool) -> str | None:
        """Whoever sets up through ingress signs in as the owner, whichever row they choose."""
        own, theirs = self._draft.ha_user, known.ha_user if known else None
        if is_me:
            return own or theirs
        return None if theirs == own else theirs

    def _included(self) -> dict[str, Member]:
        me = self.me
        return {
            key: member
            for key, member in self.members.items()
            if key == me or (member.role and (member.name or key in self._suggested))
        }
