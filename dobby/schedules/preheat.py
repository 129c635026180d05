"""When to start, so that a room is at its temperature on time."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from dobby.devices.fields import DEGREES, Field
from dobby.readings.latest import Readings
from dobby.record import history
from dobby.record.writer import Record
from dobby.schedules.task import Task
from dobby.schedules.warming import LONGEST_LEAD, USUAL, WarmingRate, pace
from dobby.values.clock import Clock
from dobby.values.periods import Period
from dobby.values.reports import as_number
from dobby.values.requests import Command
from dobby.values.text import counted
from dobby.values.units import Scale, as_shown
from dobby.wording.figures import figure

_LOOKS_BACK, _KEPT_FOR = timedelta(days=30), timedelta(hours=1)


@dataclass(frozen=True)
class Goal:
    device: str
    field: Field
    degrees: float  # In the house's scale.
    actual: float | None

    @property
    def way(self) -> int:
        return -1 if self.actual is not None and self.actual > self.degrees else 1


def goal_of(command: Command, readings: Readings) -> Goal | None:
    device, scale = readings.house.devices.get(command.device), readings.locale.scale or Scale.F
    action = device and device.kind.action(command.action)
    if (
        not (action and action.moves)
        or (wanted := as_number(command.arguments.get(action.moves.name))) is None
    ):
        return None
    degrees = as_shown(wanted, Scale(command.arguments.get("unit", scale)), scale)
    actual = as_number(readings[command.device].state.get(action.moves.name))
    return Goal(command.device, action.moves, degrees, actual)


class Preheat:
    def __init__(self, readings: Readings, record: Record, clock: Clock) -> None:
        self._readings = readings
        self._record = record
        self._clock = clock
        self._paces: dict[tuple[str, int], WarmingRate] = {}
        self._studied: dict[tuple[str, Scale], datetime] = {}

    def goals(self, task: Task) -> list[Goal]:
        commands = task.commands(self._readings.house) if task.ahead else []
        return [goal for command in commands if (goal := goal_of(command, self._readings))]

    async def study(self, task: Task) -> None:
        """Read the record, so that `lead` and `explained` need not wait for it."""
        now, queries = self._clock.now(), self._record.queries
        for goal in self.goals(task):
            last = self._studied.get((goal.device, self._scale))
            if last and abs(now - last) < _KEPT_FOR:
                continue
            fields = self._readings.house.devices[goal.device].kind.fields
            names = [it.name for it in fields if it.unit == DEGREES and not it.measured]
            period = Period(now - _LOOKS_BACK, now)
            await self._record.flush()
            room, *setpoints = [
                await history.series(queries, goal.device, name, period, self._scale)
                for name in (goal.field.name, *names)
            ]
            self._paces |= {
                (goal.device, it): pace(room, setpoints, it, self._scale) for it in (1, -1)
            }
            self._studied[goal.device, self._scale] = now

    def lead(self, task: Task) -> timedelta:
        return max(map(self._lead, self.goals(task)), default=timedelta())

    def explained(self, task: Task, due: datetime) -> str:
        if (goal := max(self.goals(task), key=self._lead, default=None)) is None:
            return ""
        now, own = self._clock.now(), self._pace(goal)
        start = due - self._lead(goal)
        when = "now" if start <= now else self._readings.locale.soon(start, now)
        if goal.actual is None:
            return "I can't read the room now, so I'll work out when to start nearer the time."
        doing = "warming" if goal.way > 0 else "cooling"
        rate = f"{figure(round(own.degrees_an_hour, 1))}° an hour"
        basis = (
            f"its recorded {doing} of {rate} ({counted(own.runs, 'run')})"
            if own.runs
            else f"a default of {rate}, until I have seen enough of its {doing}"
        )
        needs = timedelta(hours=abs(goal.degrees - goal.actual) / own.degrees_an_hour)
        is_short = needs > min(due - now, LONGEST_LEAD) + timedelta(minutes=1)
        doubt = " At that pace it will not be there in time." if is_short else ""
        return f"From {figure(goal.actual)}°, I'll start {when}, going by {basis}.{doubt}"

    @property
    def _scale(self) -> Scale:
        return self._readings.locale.scale or Scale.F

    def _pace(self, goal: Goal) -> WarmingRate:
        return self._paces.get((goal.device, goal.way), WarmingRate(USUAL[self._scale], 0))

    def _lead(self, goal: Goal) -> timedelta:
        return self._pace(goal).lead(0 if goal.actual is None else goal.degrees - goal.actual)
