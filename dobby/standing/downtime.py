"""What Dobby says when it comes back, so that its silence is not taken for a calm house."""

from dobby.readings.latest import Readings
from dobby.record import history
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.thread.batch_wording import some
from dobby.values.clock import Clock
from dobby.values.periods import Period
from dobby.values.text import capital, counted
from dobby.wording import rough_duration

_WORTH_SAYING = 5  # Seconds.
_MOST_CHANGES = 500


async def report_downtime(
    readings: Readings, record: Record, clock: Clock, *, missed: int, late: int, watches: int
) -> None:
    """Each firing that was missed gets a line of its own as well, for those who may see it."""
    away, now = record.away, clock.now()
    if away is None or (away.seconds < _WORTH_SAYING and not missed + late):
        return
    since = readings.locale.near(away.start, now).removeprefix("on ")
    said = [f"I was away for {rough_duration(away.seconds)}, since {since}."]
    if clock.is_a_guess():
        said = ["I was away, and cannot tell for how long, since this machine's clock is wrong."]
    if missed:
        said.append(f"I missed {counted(missed, 'scheduled firing')}.")
    if late:
        said.append(f"{capital(counted(late, 'schedule'))} can still run, late.")
    if watches:
        said.append("No watch could see anything meanwhile.")
    lines = [Line(at=now, kind=LineKind.NOTICE, text=" ".join(said))]
    if changed := await _changed_unseen(readings, record, Period(away.end, now)):
        text = f"While I was away, something changed {some(readings.house, changed, 8)}."
        lines.append(Line(at=now, kind=LineKind.NOTICE, text=text, devices=changed))
    record.enqueue(*lines)


async def _changed_unseen(readings: Readings, record: Record, since: Period) -> tuple[str, ...]:
    """Measurements always move, and a private device is nobody else's business."""
    fields = [
        (key, field.name)
        for key, device in readings.house.devices.items()
        for field in device.kind.fields
        if device.visible_to is None and not field.measured and field.name in readings[key].state
    ]
    await record.flush()
    changes = await history.changes(record.queries, fields, since, _MOST_CHANGES)
    found = {change.device for change in changes if change.cause == "found"}
    return tuple(key for key in readings.house.devices if key in found)
