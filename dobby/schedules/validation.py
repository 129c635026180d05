"""Whether a task could run, by rehearsing it on the checkpoint and the devices' own rules."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice
from uuid import uuid4

from dobby.control.dispatcher import Batch, CommandList, Dispatcher
from dobby.control.quiet_hours import check_quiet_hours
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.schedules import spans
from dobby.schedules.endings import endless, way_back
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.timing import NO_LOCATION, Timing
from dobby.schedules.wording import asks
from dobby.standing.items import Editor
from dobby.values.decisions import UNREACHABLE, Expectation, Instruction, Refusal
from dobby.values.locale import Locale, short_date
from dobby.values.requests import Channel, Command
from dobby.wording import NOTHING, Message, rough_duration, say, say_plural, sentences
from dobby.wording.structure import parts_of

LONGEST_TIMED, FURTHEST = timedelta(days=30), timedelta(days=5 * 366)
NOTHING_SCHEDULED = say("Nothing was scheduled.")
NO_RESEARCH = say(
    "I have no tool for that: a brief needs an outside tool of yours that reads the web. An owner"
    " can add one to the house file."
)
WRONG_LENGTH = Refusal(say("A timed command can last from a second to 30 days."), "range")
_TOO_FAR = say("I can keep a schedule for up to five years ahead.")
_NEARLY_A_DAY = timedelta(hours=18)  # So long a run may be an end that was meant to be sooner.
PASSING = ("device", UNREACHABLE)  # Rules about how a device is now, which need not hold later.


class TaskValidator:
    """Checks tasks and timed commands. It sends and stores nothing."""

    def __init__(
        self, dispatcher: Dispatcher, readings: Readings, store: DocumentStore[Schedule]
    ) -> None:
        self._dispatcher = dispatcher
        self._readings = readings
        self._store = store

    def rehearsed(self, editor: Editor, commands: Sequence[Command]) -> list[Instruction | Refusal]:
        """What would come of each command if the editor gave it now."""
        batch = Batch(
            id=uuid4(),
            asker=editor.asker,
            channel=Channel.SCHEDULE,
            command_list=CommandList(commands),
            made_by_hand=editor.by_hand,
        )
        return self._dispatcher.rehearse(batch)

    def vetted(
        self, editor: Editor, task: Task, now: datetime, *, has_started: bool = False
    ) -> list[Message] | Refusal:
        """Remarks on the task, or why it cannot be kept. A scene needs only one step to work."""
        if task.only_if and (refusal := task.only_if.unsound(editor.asker.people, self._readings)):
            return replace(refusal, reason=sentences(refusal.reason, NOTHING_SCHEDULED))
        if task.brief:
            if not self._readings.house.researchers(editor.asker.people):
                return Refusal(NO_RESEARCH, "role")
            return self._untimely(task, now) or []
        if not (commands := task.all_commands(self._readings.house)):
            return Refusal(say("That leaves nothing to do. Name a device, a group or a scene."))
        refusals = [it for it in self.rehearsed(editor, commands) if isinstance(it, Refusal)]
        lasting = [it for it in refusals if it.rule not in PASSING]
        if lasting and (not task.scene or len(lasting) == len(commands)):
            return replace(lasting[0], reason=sentences(lasting[0].reason, NOTHING_SCHEDULED))
        untimely = None if has_started else self._untimely(task, now)
        if refusal := untimely or self._too_quiet(editor, task, commands, now):
            return refusal
        if isinstance(remarks := self._span(task, now), Refusal):
            return remarks
        if task.timing.days and (task.lasts or 0) >= timedelta(days=1).total_seconds():
            why = say("Each firing of a schedule that repeats must last less than a day.")
            return Refusal(sentences(why, NOTHING_SCHEDULED), "range")
        is_timed = task.lasts is not None or task.until
        if is_timed and (refusal := self.unending(editor, commands, task.lasts)):
            return refusal
        if task.only_if and task.only_if.holds(self._readings) is None:
            why = task.only_if.why_unknown(self._readings)
            remarks.append(say("As things stand, it would not run: {why}.", why=why))
        reasons = islice(dict.fromkeys(map(_cause, refusals)), 2)
        return remarks + [
            say("As things stand, it would be refused: {reason}", reason=reason)
            for reason in reasons
        ]

    def unending(
        self, editor: Editor, commands: Sequence[Command], seconds: float | None
    ) -> Refusal | None:
        """Why these must not be started for a time, if Dobby or the author could not end them."""
        if seconds is not None and not 1 <= seconds <= LONGEST_TIMED.total_seconds():
            return WRONG_LENGTH
        house = self._readings.view(editor.asker.person).house
        for command, instruction in zip(commands, self.rehearsed(editor, commands), strict=True):
            if (device := house.devices.get(command.device)) and device.kind.secures:
                return endless(device)
            if device is None or isinstance(instruction, Refusal):
                continue
            older = [
                it.guards[command.device]
                for it in self.replaced_by(command.device, instruction.expect)
            ]
            state = self._readings[command.device].state
            if not (back := way_back(device, [command], state, instruction.expect.values, older)):
                return endless(device)
            for verdict in self.rehearsed(editor, back):
                if isinstance(verdict, Refusal) and verdict.rule not in PASSING:
                    why = say(
                        "I couldn't {action} afterwards, so I did nothing.",
                        action=asks(house, back),
                    )
                    return Refusal(sentences(why, verdict.reason), verdict.rule)
        return None

    def replaced_by(self, device: str, expect: Expectation) -> list[Schedule]:
        """The timers on this device that a new timed command would take the place of."""
        timers = (it for it in self._store.live.values() if device in it.guards)
        return [it for it in timers if it.guards[device].is_replaced_by(expect)]

    def _span(self, task: Task, now: datetime) -> list[Message] | Refusal:
        """Remarks on how its end follows its start, if it does."""
        locale, start, end = self._readings.locale, task.timing, task.end_time
        if end is None:
            return []
        if end.sun and locale.place is None:
            return Refusal(NO_LOCATION)
        if end.once and start.days:
            return Refusal(
                say("A schedule that repeats ends at a time of day, not on a date."), "range"
            )
        if end.once and end.once < now:
            return Refusal(say("The time for its end has passed. Give one still to come."), "range")
        runs = ((it, task.end_of(it, locale)) for it in start.firings(now, None, locale))
        first = next((at - it.at for it, at in islice(runs, 366) if at), None)
        if first is None or (start.days and start.has_the_time_of(end)):
            return Refusal(
                sentences(say("Its end must come after its start."), NOTHING_SCHEDULED), "range"
            )
        if start.days and (start.sun or end.sun):
            crossed = list(spans.crossed_days(start, end, now, locale))
            if crossed:
                return [
                    say_plural(
                        "On {count} day of the coming year, first on {date}, {end} does not come"
                        " after {start}. I'll do nothing on those days.",
                        "On {count} days of the coming year, first on {date}, {end} does not come"
                        " after {start}. I'll do nothing on those days.",
                        len(crossed),
                        date=short_date(crossed[0]),
                        end=end.time_of_day(locale),
                        start=start.time_of_day(locale),
                    )
                ]
        if _NEARLY_A_DAY < first < timedelta(days=1):
            length = rough_duration(first.total_seconds())
            return [say("It ends the next day, after {length}.", length=length)]
        return []

    def _too_quiet(
        self, editor: Editor, task: Task, commands: Sequence[Command], now: datetime
    ) -> Refusal | None:
        """Why an announcement would not be made at its next time. A scene goes on without it."""
        house, locale = self._readings.house, self._readings.locale
        if task.scene or not (first := next(task.timing.firings(now, None, locale), None)):
            return None
        channel = Channel.CARD if editor.by_hand else Channel.PHRASES
        for command in commands:
            if refusal := check_quiet_hours(
                command,
                asker=editor.asker,
                channel=channel,
                house=house,
                at=first.at,
                locale=locale,
            ):
                return replace(refusal, reason=sentences(refusal.reason, NOTHING_SCHEDULED))
        return None

    def _untimely(self, task: Task, now: datetime) -> Refusal | None:
        locale = self._readings.locale
        if task.timing.sun and locale.place is None:
            return Refusal(NO_LOCATION)
        if wrong := _wrong_dates(task.timing, now, locale):
            return Refusal(sentences(wrong, NOTHING_SCHEDULED), "range")
        if (first := next(task.timing.firings(now, None, locale), None)) is None:
            moment = replace(task.timing, offset=0).time_of_day(locale)
            return Refusal(say("There is no {moment} here on those days.", moment=moment), "range")
        if first.at < now - timedelta(seconds=1):
            return Refusal(say("That time has passed. Give one that is still to come."), "range")
        if first.at > now + FURTHEST:
            return Refusal(_TOO_FAR, "range")
        return None


def _wrong_dates(timing: Timing, now: datetime, locale: Locale) -> Message:
    dates, today = timing.dates, locale.date(now)
    if max(dates.first or today, dates.last or today) > today + FURTHEST:
        return _TOO_FAR
    if dates.last is None:
        return NOTHING
    if dates.last < today:
        return say("Its last day has passed.")
    if dates.first and dates.last < dates.first:
        return say("Its last day comes before its first.")
    if next(timing.firings(now, None, locale), None) is None:
        return say(
            "It would not run before its last day, {date}, is over.", date=short_date(dates.last)
        )
    return NOTHING


def _cause(refusal: Refusal) -> Message:
    """Its reason, without an unreachable device's advice about the command that was not sent."""
    return parts_of(refusal.reason)[0] if refusal.rule == UNREACHABLE else refusal.reason
