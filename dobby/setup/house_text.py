"""The house file for what was chosen from a suggestion."""

from collections.abc import Mapping, Sequence
from typing import Any

from dobby.house.adoption import FoundDevice, adoption, free_id, id_from
from dobby.house.first_file import first_file
from dobby.house.sections import Role
from dobby.setup.people import OWNER, SuggestedPerson
from dobby.setup.suggestion import Suggestion


def house_text(
    suggestion: Suggestion,
    *,
    home_assistant: Mapping[str, str],
    web: Mapping[str, str],
    people: Sequence[SuggestedPerson] | None = None,
    devices: Sequence[FoundDevice] | None = None,
) -> bytes:
    """The commented file. Unless they are given, it has the suggested people and ticked devices.

    `home_assistant` and `web` are those sections of the file.
    """
    people = suggestion.people if people is None else people
    chosen = suggestion.ticked if devices is None else devices
    finds = [_private_to(find, suggestion.people, people) for find in chosen]
    head = {
        "name": suggestion.name,
        "language": suggestion.language,
        "units": suggestion.units.value,
        "home_assistant": dict(home_assistant),
        "follow_home_assistant": True,
        "web": dict(web),
        "people": {person.id: _entry(person) for person in people},
    }
    entries = adoption(finds, each_was_agreed=True, follows=True).get("devices", {})
    ids = {
        entity: key
        for key, entry in entries.items()
        for entity in (entry["entity"], *entry.get("entities", {}).values())
    }
    tail = {"groups": _groups(suggestion, ids), "energy": suggestion.energy.section(ids)}
    return first_file(head, finds, {key: value for key, value in tail.items() if value})


def _entry(person: SuggestedPerson) -> dict[str, Any]:
    entry: dict[str, Any] = {"role": person.role.value, "name": person.name}
    if person.ha_user:
        entry["ha_user"] = person.ha_user
    if person.phones:
        entry["notify"] = list(person.phones)
    return entry


def _private_to(
    find: FoundDevice, suggested: Sequence[SuggestedPerson], people: Sequence[SuggestedPerson]
) -> FoundDevice:
    """Whoever it was private to may have another id, or be left out. Then the owners see it."""
    if not find.visible_to:
        return find
    theirs = {it.entity for it in suggested if it.id in find.visible_to and it.entity}
    viewers = [it.id for it in people if it.entity in theirs]
    owners = [it.id for it in people if it.role is Role.OWNER]
    if OWNER in find.visible_to or not viewers:
        viewers += owners
    return find.model_copy(update={"visible_to": tuple(dict.fromkeys(viewers))})


def _groups(suggestion: Suggestion, ids: Mapping[str, str]) -> dict[str, Any]:
    groups: dict[str, Any] = {}
    for group in suggestion.groups:
        # With a member left out, the name would reach less than it does in Home Assistant.
        if all(entity in ids for entity in group.entities):
            key = free_id(id_from(group.name) or "group", {*ids.values(), *groups})
            aliases = {"aliases": list(group.aliases)} if group.aliases else {}
            members = [ids[entity] for entity in group.entities]
            groups[key] = {"name": group.name, **aliases, "devices": members}
    return groups
