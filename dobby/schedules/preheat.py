"""When to start, so that a room is at its temperature on time."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from dobby.devices.fields import DEGREES, Field
from dobby.readings.latest import Readings
from dobby.record.series import recorded_series
from dobby.record.writer import Record
from dobby.schedules.task import Task
from dobby.schedules.warming import LONGEST_LEAD, USUAL, WarmingRate, warming_rate
from dobby.values.clock import Clock
from dobby.values.periods import Period
from dobby.values.reports import as_number
from dobby.values.requests import Command
from dobby.values.units import Scale, as_shown
from dobby.wording import NOTHING, Message, say, say_plural, sentences

_LOOKS_BACK, _KEPT_FOR = timedelta(days=30), timedelta(hours=1)


@dataclass(frozen=True)
class Goal:
    """The temperature that a command asks for, and the one that the room is at."""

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


def _basis(rate: WarmingRate, way: int) -> Message:
    degrees = round(rate.degrees_an_hour, 1)
    if rate.runs and way > 0:
        return say_plural(
            "its recorded warming of {degrees}° an hour ({count} run)",
            "its recorded warming of {degrees}° an hour ({count} runs)",
            rate.runs,
            degrees=degrees,
        )
    if rate.runs:
        return say_plural(
            "its recorded cooling of {degrees}° an hour ({count} run)",
            "its recorded cooling of {degrees}° an hour ({count} runs)",
            rate.runs,
            degrees=degrees,
        )
    if way > 0:
        return say(
            "a default of {degrees}° an hour, until I have seen enough of its warming",
            degrees=degrees,
        )
    return say(
        "a default of {degrees}° an hour, until I have seen enough of its cooling", degrees=degrees
    )


class Preheat:
    """Works out how early to start, from how each room has warmed and cooled before."""

    def __init__(self, readings: Readings, record: Record, clock: Clock) -> None:
        self._readings = readings
        self._record = record
        self._clock = clock
        self._rates: dict[tuple[str, int], WarmingRate] = {}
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
                await recorded_series(queries, goal.device, name, period, self._scale)
                for name in (goal.field.name, *names)
            ]
            self._rates |= {
                (goal.device, it): warming_rate(room, setpoints, it, self._scale) for it in (1, -1)
            }
            self._studied[goal.device, self._scale] = now

    def lead(self, task: Task) -> timedelta:
        return max(map(self._lead, self.goals(task)), default=timedelta())

    def explained(self, task: Task, due: datetime) -> Message:
        """When the task will start and why. Empty unless it starts ahead of its time."""
        if (goal := max(self.goals(task), key=self._lead, default=None)) is None:
            return NOTHING
        if goal.actual is None:
            return say("I can't read the room now, so I'll work out when to start nearer the time.")
        now, rate, start = self._clock.now(), self._rate(goal), due - self._lead(goal)
        plan = say(
            "From {degrees}°, I'll start {when}, going by {basis}.",
            degrees=goal.actual,
            when=say("now") if start <= now else self._readings.locale.soon(start, now),
            basis=_basis(rate, goal.way),
        )
        needs = timedelta(hours=abs(goal.degrees - goal.actual) / rate.degrees_an_hour)
        if needs > min(due - now, LONGEST_LEAD) + timedelta(minutes=1):
            return sentences(plan, say("At that pace it will not be there in time."))
        return plan

    @property
    def _scale(self) -> Scale:
        return self._readings.locale.scale or Scale.F

    def _rate(self, goal: Goal) -> WarmingRate:
        return self._rates.get((goal.device, goal.way), WarmingRate(USUAL[self._scale], 0))

    def _lead(self, goal: Goal) -> timedelta:
        return self._rate(goal).lead(0 if goal.actual is None else goal.degrees - goal.actual)
