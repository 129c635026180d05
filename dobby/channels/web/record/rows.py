"""The record's entries in words, for the page and for the export alike."""

from dataclasses import dataclass
from datetime import datetime

from dobby.readings.latest import View
from dobby.record.ledger import Entry, LedgerChange, LedgerCommand, LedgerGap
from dobby.thread.batch_wording import imperatives, some
from dobby.thread.wording import CHANNELS
from dobby.values.reports import Unknown
from dobby.values.text import capital
from dobby.wording import rough_duration

_AWAY = {
    "dobby_stopped": "Dobby was not running",
    "clock_jumped": "the clock jumped forward",
    "record_down": "the record was out of reach",
}


@dataclass(frozen=True, kw_only=True)
class Row:
    entry: Entry
    kind: str
    what: str
    device: str = ""
    who: str = ""
    how: str = ""
    remark: str = ""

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
    how = CHANNELS.get(entry.channel, entry.channel)
    if entry.cause_kind not in (None, "message", entry.channel):
        how += f", {entry.cause_kind}"
    return Row(
        entry=entry,
        kind="command",
        what=capital(imperatives(view.house, [(entry.device, entry.action, entry.arguments)])),
        device=entry.device,
        who=entry.speaker,
        how=how,
        remark=capital(entry.reason),
    )


def _change(entry: LedgerChange, view: View) -> Row:
    device = view.house.devices[entry.device]
    state = {name: it for name, it in entry.state.items() if it is not None}
    said = device.kind.describe(state, entry.units, view.locale, whole=True)
    said = said or [f"no {name.replace('_', ' ')}" for name in entry.state]
    if entry.cause == "found":
        how = "Found so after a gap"
    elif entry.origin:
        how = f"{'An automation' if entry.origin == 'automation' else 'Someone'} in Home Assistant"
    else:
        how = "Outside Dobby" if device.kind.actions else "Reported by the device"
    return Row(
        entry=entry,
        kind="change",
        what=f"{capital(device.name)}: {', '.join(said)}",
        device=entry.device,
        how=how,
        remark="ASSUMED, since it cannot report." * entry.assumed,
    )


def _gap(entry: LedgerGap, view: View) -> Row:
    why = _AWAY.get(entry.reason) or Unknown(entry.reason).why()
    who = capital(some(view.house, entry.devices)) if entry.devices else "The house"
    lasted = "since then"
    if entry.ended:
        lasted = f"for {rough_duration((entry.ended - entry.place.at).total_seconds())}"
    return Row(
        entry=entry,
        kind="gap",
        what=f"{who}: not observed {lasted}",
        device=entry.devices[0] if len(entry.devices) == 1 else "",
        remark=f"{capital(why)}.",
    )
