"""The record as CSV, which is always in English."""

import csv
import io
from collections.abc import Iterable, Iterator

from dobby.channels.web.record.rows import Row
from dobby.readings.latest import View
from dobby.record.ledger import LedgerChange, LedgerCommand
from dobby.wording import Message

_COLUMNS = (
    *("time", "kind", "device", "name", "room", "what", "field", "value", "unit"),
    *("person", "speaker", "channel", "accepted", "observed", "outcome", "remark", "command"),
)
# Without the mark, Excel reads UTF-8 as its own code page.
HEAD = (",".join(_COLUMNS) + "\r\n").encode("utf-8-sig")


def encoded(rows: Iterable[Row], view: View) -> bytes:
    writer = csv.DictWriter(text := io.StringIO(), _COLUMNS)
    for row in rows:
        for cells in _lines(row, view):
            writer.writerow({name: _inert(cell) for name, cell in cells.items()})
    return text.getvalue().encode()


def _lines(row: Row, view: View) -> Iterator[dict[str, object]]:
    """Yield a row's lines. A change has one for each field, so that a spreadsheet can plot it."""
    stamp, device, entry = view.locale.stamp, view.house.devices.get(row.device), row.entry
    cells: dict[str, object] = {
        "time": stamp(row.at),
        "kind": row.kind,
        "device": row.device,
        "name": device and device.name,
        "room": device and view.house.room_of(device),
        "what": row.what,
        "speaker": row.who,
        "channel": row.how,
        "remark": row.remark,
    }
    if isinstance(entry, LedgerCommand):
        yield cells | {
            "person": entry.person,
            "accepted": entry.accepted and stamp(entry.accepted),
            "observed": entry.observed and stamp(entry.observed),
            "outcome": entry.outcome,
            "command": entry.id,
        }
    elif isinstance(entry, LedgerChange):
        for field, value in entry.state.items():
            yield cells | {"field": field, "value": value, "unit": entry.units[field]}
    else:
        yield cells


def _inert(cell: object) -> object:
    """Return the cell in English, and quoted if a spreadsheet would run it as a formula."""
    if isinstance(cell, Message):
        cell = str(cell)
    is_risky = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_risky else cell
