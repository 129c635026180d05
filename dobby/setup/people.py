"""The household, from Home Assistant's persons."""

from dataclasses import dataclass, replace

from dobby.hass.inventory import Inventory, Resident
from dobby.house.adoption import free_id, id_from
from dobby.house.sections import Role
from dobby.house.voice_and_tools import VOICE
from dobby.values.text import folded

OWNER = "owner"


@dataclass(frozen=True, kw_only=True)
class SuggestedPerson:
    """Somebody for the house file. Nobody can sign in until an owner gives them a link."""

    id: str
    name: str
    role: Role
    phones: tuple[str, ...] = ()  # For `notify`.
    entity: str | None = None  # Their person in Home Assistant.
    ha_user: str | None = None


def residents(inventory: Inventory) -> list[Resident]:
    """Home Assistant's persons, without the one that was made only to hold Dobby's token."""
    return [it for it in inventory.residents if it.trackers or folded(it.name) != "dobby"]


def suggest_people(inventory: Inventory) -> tuple[SuggestedPerson, ...]:
    """The owner, and then everyone else as an adult, since Home Assistant knows no ages."""
    everyone = residents(inventory)
    owner = _owner(everyone, inventory.own_user)
    people = [SuggestedPerson(id=OWNER, name="Owner", role=Role.OWNER)]
    for resident in everyone:
        if resident is owner:
            people[0] = _person(resident, OWNER, Role.OWNER)
        else:
            key = free_id(id_from(resident.name) or "person", {VOICE, *(it.id for it in people)})
            people.append(_person(resident, key, Role.ADULT))
    return tuple(people)


def with_owner(people: tuple[SuggestedPerson, ...], name: str) -> tuple[SuggestedPerson, ...]:
    """The same people, once the owner has given their name. It may be one of theirs."""
    known = [it for it in people if it.entity]
    namesakes = [it for it in known if folded(name) in map(folded, (it.name, it.name.split()[0]))]
    own = namesakes[0] if len(namesakes) == 1 else SuggestedPerson(id="", name="", role=Role.OWNER)
    taken, renamed = {VOICE}, list[SuggestedPerson]()
    for person in (replace(own, name=name), *(it for it in known if it is not own)):
        role = Role.ADULT if renamed else Role.OWNER
        taken.add(key := free_id(id_from(person.name) or role.value, taken))
        renamed.append(replace(person, id=key, role=role))
    return tuple(renamed)


def _owner(everyone: list[Resident], own_user: str | None) -> Resident | None:
    """Whoever made the token, or else the only one who can sign in to Home Assistant."""
    users = [it for it in everyone if it.user_id]
    likely = [it for it in users if it.user_id == own_user and it.trackers] or users
    return likely[0] if len(likely) == 1 else None


def _person(resident: Resident, key: str, role: Role) -> SuggestedPerson:
    return SuggestedPerson(
        id=key,
        name=resident.name,
        role=role,
        phones=resident.phones,
        entity=resident.entity,
        ha_user=resident.user_id,
    )
