"""The record's entries in words, for the page and for the export alike."""

from dataclasses import dataclass
from datetime import datetime

from dobby.house.device import Device
from dobby.readings.latest import View
from dobby.readings.reading import field_label
from dobby.record.ledger import Entry, LedgerChange, LedgerCommand, LedgerGap
from dobby.thread.batch_wording import imperatives, some
from dobby.thread.wording import CHANNELS
from dobby.values.reports import Unknown
from dobby.wording import (
    NOTHING,
    Message,
    capitalised,
    comma_list,
    full_stop,
    rough_duration,
    say,
    say_in,
)

_AWAY = {
    "dobby_stopped": say("Dobby was not running."),
    "clock_jumped": say("The clock jumped forward."),
    "record_down": say("The record was out of reach."),
}
_CAUSES = {
    "proposal": say_in("what caused a command", "proposal"),
    "scene": say_in("what caused a command", "scene"),
    "schedule": say_in("what caused a command", "schedule"),
    "undo": say_in("what caused a command", "undo"),
}


@dataclass(frozen=True, kw_only=True)
class Row:
    """A command, a change or a gap, in words."""

    entry: Entry
    kind: str
    what: Message
    device: str = ""
    who: str = ""
    how: Message = NOTHING
    remark: Message = NOTHING

    @property
    def at(self) -> datetime:
        return self.entry.place.at


def row(entry: Entry, view: View) -> Row:
    match entry:
        case LedgerCommand():
            return _command(entry, view)
        case LedgerChange():
            return _change(entry, view)
        case LedgerGap():
            return _gap(entry, view)


def _command(entry: LedgerCommand, view: View) -> Row:
    how = [CHANNELS.get(entry.channel, entry.channel)]
    if entry.cause_kind and entry.cause_kind not in ("message", entry.channel):
        how.append(_CAUSES.get(entry.cause_kind, entry.cause_kind))
    return Row(
        entry=entry,
        kind="command",
        what=capitalised(imperatives(view.house, [(entry.device, entry.action, entry.arguments)])),
        device=entry.device,
        who=entry.speaker,
        how=comma_list(how),
        remark=capitalised(entry.reason),
    )


def _change(entry: LedgerChange, view: View) -> Row:
    device = view.house.devices[entry.device]
    state = {name: value for name, value in entry.state.items() if value is not None}
    clauses = device.kind.describe(state, entry.units, view.locale, whole=True) or [
        say("no {field}", field=field_label(device, name)) for name in entry.state
    ]
    return Row(
        entry=entry,
        kind="change",
        what=say("{device}: {state}", device=capitalised(device.name), state=comma_list(clauses)),
        device=entry.device,
        how=_source(entry, device),
        remark=say("ASSUMED, since it cannot report.") if entry.assumed else NOTHING,
    )


def _source(entry: LedgerChange, device: Device) -> Message:
    if entry.cause == "found":
        return say("Found so after a gap")
    if entry.origin == "automation":
        return say("An automation in Home Assistant")
    if entry.origin:
        return say("Someone in Home Assistant")
    return say("Outside Dobby") if device.kind.actions else say("Reported by the device")


def _gap(entry: LedgerGap, view: View) -> Row:
    unobserved = capitalised(some(view.house, entry.devices)) if entry.devices else say("The house")
    if entry.ended:
        lasted = rough_duration((entry.ended - entry.place.at).total_seconds())
        what = say("{devices}: not observed for {duration}", devices=unobserved, duration=lasted)
    else:
        what = say("{devices}: not observed since then", devices=unobserved)
    return Row(
        entry=entry,
        kind="gap",
        what=what,
        device=entry.devices[0] if len(entry.devices) == 1 else "",
        remark=_AWAY.get(entry.reason) or capitalised(full_stop(Unknown(entry.reason).why())),
    )
