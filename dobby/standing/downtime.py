"""What Dobby says when it comes back, so that its silence is not taken for a calm house."""

from dobby.readings.latest import Readings
from dobby.record import history
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.thread.batch_wording import some
from dobby.values.clock import Clock
from dobby.values.periods import Period
from dobby.wording import rough_duration, say, say_plural, sentences

_WORTH_SAYING = 5  # Seconds.
_MOST_CHANGES = 500


async def report_downtime(
    readings: Readings, record: Record, clock: Clock, *, missed: int, late: int, watches: int
) -> None:
    """Say how long Dobby was away, and what it missed.

    Each missed firing also gets a line of its own, for those who may see its schedule.
    """
    away, now = record.away, clock.now()
    if away is None or (away.seconds < _WORTH_SAYING and not missed + late):
        return
    if clock.is_a_guess():
        said = [
            say("I was away, and cannot tell for how long, since this machine's clock is wrong.")
        ]
    else:
        since = readings.locale.since(away.start, now)
        length = rough_duration(away.seconds)
        said = [say("I was away for {length}, since {when}.", length=length, when=since)]
    if missed:
        said.append(
            say_plural(
                "I missed {count} scheduled firing.", "I missed {count} scheduled firings.", missed
            )
        )
    if late:
        said.append(
            say_plural(
                "{count} schedule can still run, late.",
                "{count} schedules can still run, late.",
                late,
            )
        )
    if watches:
        said.append(say("No watch could see anything meanwhile."))
    lines = [Line(at=now, kind=LineKind.NOTICE, text=sentences(*said))]
    if changed := await _changed_unseen(readings, record, Period(away.end, now)):
        devices = some(readings.house, changed, 8)
        text = say("While I was away, something changed {devices}.", devices=devices)
        lines.append(Line(at=now, kind=LineKind.NOTICE, text=text, devices=changed))
    record.enqueue(*lines)


async def _changed_unseen(readings: Readings, record: Record, since: Period) -> tuple[str, ...]:
    """The devices that were found changed, leaving out measurements and private devices."""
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
