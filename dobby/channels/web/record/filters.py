"""What the record page was asked for, as a filter over what this person may see."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from dobby.channels.web.board import room_label, rooms
from dobby.channels.web.labels import device_labels
from dobby.channels.web.rendering import OUTCOMES
from dobby.readings.latest import View
from dobby.record.ledger import LedgerCursor, LedgerFilter
from dobby.thread.wording import CHANNELS
from dobby.values.failures import BadInput
from dobby.values.periods import Period
from dobby.values.text import scrub
from dobby.wording import Message, say, say_in

_KINDS = {
    "commands": say("Commands"),
    "changes": say("Changes outside Dobby"),
    "readings": say("Sensor readings"),
    "gaps": say("Gaps"),
}
_FIRST_DAY, _LAST_DAY = date(2000, 1, 1), date(2999, 1, 1)


@dataclass(frozen=True)
class Filter:
    """One of the menus above the record."""

    label: Message
    unset: Message
    options: Mapping[str, Message | str]


def filters(view: View) -> dict[str, Filter]:
    people = view.house.people.items()
    seen = {
        key: person.name for key, person in people if key == view.person or not view.reader.own_only
    }
    return {
        "show": Filter(say_in("which kind of entry", "Show"), say("All but readings"), _KINDS),
        "room": Filter(
            say("Room"), say("Any room"), {name: room_label(name) for name in rooms(view)}
        ),
        "device": Filter(say("Device"), say("Any device"), device_labels(view.house)),
        "person": Filter(say("Asked by"), say("Anyone"), seen),
        "channel": Filter(say("Channel"), say("Any channel"), CHANNELS),
        "outcome": Filter(say("Outcome"), say("Any outcome"), OUTCOMES),
    }


def chosen(query: Mapping[str, str], view: View) -> dict[str, str]:
    known = filters(view)
    given = {name: query[name] for name in (*known, "from", "to") if query.get(name)}
    for name, value in given.items():
        if name in known and value not in known[name].options:
            raise BadInput(
                say(
                    "“{value}” is not one of the choices for “{name}”.",
                    value=scrub(value, 64),
                    name=name,
                )
            )
    return given


def ledger_filter(given: Mapping[str, str], view: View, now: datetime) -> LedgerFilter:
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
        raise BadInput(say("“From” is after “To”. Swap them."))
    # A clock that was set back leaves rows that are ahead of it.
    end = view.locale.at(last + timedelta(1)) if last else now + timedelta(days=2)
    return Period(view.locale.at(first or _FIRST_DAY), end)


def _day(given: Mapping[str, str], name: str) -> date | None:
    if name not in given:
        return None
    with suppress(ValueError):
        if _FIRST_DAY <= (day := date.fromisoformat(given[name])) < _LAST_DAY:
            return day
    raise BadInput(say("Write “{name}” as a day such as 2027-01-31.", name=name))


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
            say("“before” is not a place in the record. Start from its first page.")
        ) from None
