"""Identities, stored as pins, and the SQL that keeps an id's earlier holder out of a query."""

from datetime import datetime

from pydantic import TypeAdapter

from dobby.house.identities import DeviceIdentity, Identities, PersonIdentity, Visibility
from dobby.house.model import House
from dobby.record import runs
from dobby.record.connections import Queries
from dobby.record.entries import Pin

_DEVICE, _PERSON = "device:", "person:"
_DEVICES, _PEOPLE = TypeAdapter(DeviceIdentity), TypeAdapter(PersonIdentity)
REGISTRY = "registry:"  # Before an entity's name. The value is its id in Home Assistant's registry.

# A line for everybody shows that its devices were public, and a line about one device shows who
# could see it. A command's line shows it best. With no such line, it is hidden from everybody.
_REMOVED_DEVICES = """
    WITH removed AS (SELECT DISTINCT device FROM gaps WHERE device <> ALL($1)),
    told AS (
        SELECT DISTINCT ON (device) device, audience FROM thread, unnest(devices) AS device
        WHERE (audience IS NULL OR cardinality(devices) = 1)
          AND device IN (SELECT device FROM removed)
        ORDER BY device, kind IN ('tap', 'outcome') DESC, kind = 'notice', id DESC)
    SELECT device, CASE WHEN told.device IS NULL THEN '{}' ELSE audience END AS visible_to,
           (SELECT call ->> 'entity' FROM intended JOIN accepted ON command = id
            WHERE device = removed.device AND call ? 'entity'
            ORDER BY intended.at DESC LIMIT 1) AS entity
    FROM removed LEFT JOIN told USING (device)"""
_REMOVED_PEOPLE = """
    SELECT person, coalesce((SELECT speaker FROM thread WHERE author = person AND kind = 'message'
                             ORDER BY id DESC LIMIT 1), '') AS name
    FROM (SELECT author FROM thread UNION SELECT person FROM passes
          UNION SELECT unnest(audience) FROM thread) AS known (person)
    WHERE person <> ALL($1)"""


def device_since(device: str) -> str:
    """SQL for when the past of a device begins. `device` is SQL for its id."""
    return _since(_DEVICE, device)


def person_since(person: str) -> str:
    """SQL for when the past of a person begins. `person` is SQL for their id."""
    return _since(_PERSON, person)


def _since(prefix: str, key: str) -> str:
    return f"""coalesce((SELECT (value::jsonb ->> 'since')::timestamptz FROM pins
                         WHERE name = '{prefix}' || {key}), '-infinity')"""


async def load(queries: Queries) -> Identities:
    devices, people = await runs.pins(queries, _DEVICE), await runs.pins(queries, _PERSON)
    return Identities(
        {name.removeprefix(_DEVICE): _DEVICES.validate_json(it) for name, it in devices.items()},
        {name.removeprefix(_PERSON): _PEOPLE.validate_json(it) for name, it in people.items()},
    )


def changes(old: Identities, new: Identities) -> list[Pin]:
    """The pins to write, so that what is stored as `old` becomes `new`."""
    devices = [
        Pin(_DEVICE + key, _DEVICES.dump_json(it).decode())
        for key, it in new.devices.items()
        if it != old.devices.get(key)
    ]
    people = [
        Pin(_PERSON + key, _PEOPLE.dump_json(it).decode())
        for key, it in new.people.items()
        if it != old.people.get(key)
    ]
    return devices + people


async def reconstruct(queries: Queries, house: House, now: datetime) -> Identities:
    """What was removed from the house before Dobby stored identities, as the record shows it."""
    devices = await queries.rows(_REMOVED_DEVICES, list(house.devices), patience=300)
    people = await queries.rows(_REMOVED_PEOPLE, list(house.askers), patience=300)
    # A sensor was sent no call that would name its entity. It is one of those once bound.
    taken = {entity for it in house.devices.values() for entity in it.bound.values()}
    taken |= {row["entity"] for row in devices if row["entity"]}
    once_bound = {name.removeprefix(REGISTRY) for name in await runs.pins(queries, REGISTRY)}
    unclaimed = tuple(sorted(once_bound - taken))
    return Identities(
        {
            row["device"]: DeviceIdentity(
                entities=(row["entity"],) if row["entity"] else unclaimed,
                visibility=Visibility(
                    visible_to=None if row["visible_to"] is None else tuple(row["visible_to"])
                ),
                removed=now,
            )
            for row in devices
        },
        {row["person"]: PersonIdentity(name=row["name"], role="", removed=now) for row in people},
    )
