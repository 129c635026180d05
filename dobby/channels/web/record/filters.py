"""What the record page was asked for, as a sieve over what this person may see."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from dobby.channels.web.admin.forms import device_labels
from dobby.channels.web.board import rooms
from dobby.readings.latest import View
from dobby.record.ledger import LedgerCursor, LedgerFilter
from dobby.thread.wording import CHANNELS, MARKS
from dobby.values.failures import BadInput
from dobby.values.periods import Period
from dobby.values.text import scrub

OUTCOMES: Mapping[str, str] = {**{str(key): it for key, it in MARKS.items()}, "pending": "Waiting"}
_KINDS = {
    "commands": "Commands",
    "changes": "Changes outside Dobby",
    "readings": "Sensor readings",
    "gaps": "Gaps",
}
_FIRST_DAY, _LAST_DAY = date(2000, 1, 1), date(2999, 1, 1)


@dataclass(frozen=True)
class Filter:
    label: str
    unset: str
    options: Mapping[str, str]


def filters(view: View) -> dict[str, Filter]:
    people = view.house.people.items()
    seen = {key: it.name for key, it in people if key == view.person or not view.reader.own_only}
    return {
        "show": Filter("Show", "All but readings", _KINDS),
        "room": Filter("Room", "Any room", {name: name for name in rooms(view)}),
        "device": Filter("Device", "Any device", device_labels(view.house)),
        "person": Filter("Asked by", "Anyone", seen),
        "channel": Filter("Channel", "Any channel", CHANNELS),
        "outcome": Filter("Outcome", "Any outcome", OUTCOMES),
    }


def chosen(query: Mapping[str, str], view: View) -> dict[str, str]:
    known = filters(view)
    given = {name: query[name] for name in (*known, "from", "to") if query.get(name)}
    for name, value in given.items():
        if name in known and value not in known[name].options:
            raise BadInput(f"“{scrub(value, 64)}” is not one of the choices for “{name}”.")
    return given


def sieve(given: Mapping[str, str], view: View, now: datetime) -> LedgerFilter:
    devices = view.house.devices
    keys = rooms(view)[given["room"]] if "room" in given else list(devices)
    keys = [key for key in keys if key == given.get("device", key)]
    show = {given["show"]} if "show" in given else {"commands", "changes", "gaps"}
    if given.keys() & {"person", "channel", "outcome"}:  # Only a command has these.
        show &= {"commands"}
    fields = [
        (key, field.name)
        for key in keys
        for field in devices[key].kind.fields
        # A ring of the doorbell is measured, and is an event all the same.
        if not field.hidden
        and ("readings" if field.measured and not field.claims else "changes") in show
    ]
    return LedgerFilter(
        period=_period(given, view, now),
        commands_of=keys if "commands" in show else (),
        changes_of=fields,
        gaps_of=keys if "gaps" in show else (),
        asked_by=given.get("person"),
        person=view.person if view.reader.own_only else None,
        channel=given.get("channel"),
        outcome=given.get("outcome"),
    )


def _period(given: Mapping[str, str], view: View, now: datetime) -> Period:
    first, last = (_day(given, name) for name in ("from", "to"))
    if first and last and last < first:
        raise BadInput("“From” is after “To”. Swap them.")
    # A clock that was set back leaves rows that are ahead of it.
    end = view.locale.at(last + timedelta(1)) if last else now + timedelta(days=2)
    return Period(view.locale.at(first or _FIRST_DAY), end)


def _day(given: Mapping[str, str], name: str) -> date | None:
    if name not in given:
        return None
    with suppress(ValueError):
        if _FIRST_DAY <= (day := date.fromisoformat(given[name])) < _LAST_DAY:
            return day
    raise BadInput(f"Write “{name}” as a day such as 2027-01-31.")


def cursor(place: LedgerCursor) -> str:
    return f"{place.at.astimezone(UTC):%Y%m%dT%H%M%S.%f}Z_{place.tie}"


def place_of(text: str) -> LedgerCursor | None:
    if not text:
        return None
    at, _, tie = text.partition("Z_")
    try:
        return LedgerCursor(datetime.fromisoformat(f"{at}Z"), scrub(tie))
    except ValueError:
        raise BadInput(
            "“before” is not a place in the record. Start from its first page."
        ) from None
