"""Running one firing.

The schedule moves past the firing in the commit that accepts its commands. So a crash at any point
leaves the firing either still due, or never to be sent again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import uuid4

from dobby.control.dispatcher import Batch, CommandList, CommitExtras, Decision, Dispatcher
from dobby.readings.latest import Readings
from dobby.record.entries import Happening, LineKind
from dobby.record.writer import Record
from dobby.schedules.missed_firings import MissedFirings
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.setpoints import Setpoints
from dobby.schedules.task import Task
from dobby.schedules.timers import Timers, accepted_by_device, guards_over
from dobby.schedules.timing import Firing
from dobby.schedules.validation import TaskValidator
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.proviso import Proviso
from dobby.standing.service import as_a_sentence, quoted
from dobby.values.clock import Clock
from dobby.values.requests import Cause, Channel, Command
from dobby.wording import NOTHING, Message, capitalised, rough_duration, say, sentences

_LATE = timedelta(seconds=30)


@dataclass(frozen=True)
class DueFiring:
    """A firing whose time has come, with the commands that can be sent now."""

    schedule: Schedule
    firing: Firing
    task: Task  # The half of the schedule that is due.
    commands: Sequence[Command]
    away: tuple[str, ...]  # Devices that it will still owe.

    @property
    def condition(self) -> Proviso | None:
        """What must be so. An end has none, and nor has the rest of a start that has begun."""
        return None if self.firing.is_end or self.schedule.owed else self.task.only_if

    @property
    def author(self) -> Editor:
        return Editor(self.schedule.author, self.schedule.by_hand)


@dataclass(frozen=True, kw_only=True)
class FiringRunner:
    """Sends a firing's commands, or records why it did not."""

    schedules: Schedules
    dispatcher: Dispatcher
    timers: Timers
    setpoints: Setpoints
    validator: TaskValidator
    missed_firings: MissedFirings
    readings: Readings
    record: Record
    clock: Clock

    async def fire(self, due: DueFiring) -> None:
        schedule = due.schedule
        if schedule.task.brief:
            edit = self.schedules.changed(schedule.past(due.firing))
            await (edit + self._happened(due, "fired", say("It was time for the brief."))).commit(
                self.record
            )
            self.schedules.brief_due.emit(schedule)
            return
        if why := self._unmet(due):
            self._stop(due, why)
            return
        lasts = due.task.length(due.firing, self.clock.now(), self.readings.locale)
        if why := self._why_not(due, lasts):
            self._lapse(due, why)
            return

        @contextmanager
        def commit_hook(decisions: Sequence[Decision]) -> Iterator[CommitExtras]:
            edit = self._fired(due, decisions)
            if lasts:
                edit += self.timers.ending(due.author, decisions, lasts, None, uuid4())
            elif schedule.guards:
                guards = guards_over(decisions, self.readings)
                edit += self.timers.making_room(guards, replacing=False, but=schedule.id)
            else:
                edit += self.setpoints.following(schedule, due.task, due.firing.at, decisions)
            with edit.staged() as entries:
                yield CommitExtras([edit.text], entries)

        cause = Cause("schedule", schedule.id)
        batch = Batch(
            id=uuid4(),
            asker=schedule.author,
            channel=Channel.SCHEDULE,
            command_list=CommandList(
                due.commands,
                heading=self._heading(due),
                cause=cause,
                about=due.away,
                commit_hook=commit_hook,
            ),
            made_by_hand=schedule.by_hand,
        )
        line = replace(self.schedules.notice(schedule, NOTHING, LineKind.FIRING), key=batch.reply)
        await self.dispatcher.dispatch(batch, line)

    def _unmet(self, due: DueFiring) -> Message | None:
        """Why its condition stops it, if it does. What is not known is not true."""
        readings, condition = self.readings, due.condition
        if condition is None:
            return None
        if refusal := condition.unsound(due.schedule.author.people, readings):
            return sentences(say("I couldn't check its condition."), refusal.reason)
        if holds := condition.holds(readings):
            return None
        words = condition.in_words(readings.house, readings.locale)
        if holds is None:
            why = condition.why_unknown(readings)
            return say("It runs only if {condition}, and {why}.", condition=words, why=why)
        return say("It runs only if {condition}, and that was not so.", condition=words)

    def _stop(self, due: DueFiring, why: Message) -> None:
        schedule = due.schedule
        text = sentences(say("{name} was stopped by its condition.", name=quoted(schedule)), why)
        edit = self.schedules.changed(schedule.past_its_run(due.firing), line=text)
        account = sentences(say("Stopped by its condition."), why)
        (edit + self._happened(due, "stopped", account)).enqueue(self.record)

    def _why_not(self, due: DueFiring, lasts: float | None) -> Message | None:
        if not due.commands:
            return as_a_sentence(due.schedule.trouble or say("nothing is left in it"))
        if lasts is not None and lasts < 1:
            return say("The time for its end had come already.")
        refusal = self.validator.unending(due.author, due.commands, lasts) if lasts else None
        return refusal.reason if refusal else None

    def _lapse(self, due: DueFiring, why: Message) -> None:
        text = sentences(say("{name} did not run.", name=quoted(due.schedule)), why)
        edit = self.schedules.changed(due.schedule.past(due.firing), line=text)
        (edit + self._happened(due, "refused", why)).enqueue(self.record)

    def _heading(self, due: DueFiring) -> Message:
        late, name = self.clock.now() - due.firing.at, quoted(due.schedule)
        if late >= _LATE:
            length = rough_duration(late.total_seconds())
            return say("{name}, {length} late:", name=name, length=length)
        if late < timedelta():
            time = self.readings.locale.time(due.firing.at)
            return say("{name}, to be there by {time}:", name=name, time=time)
        return say("{name}:", name=name)

    def _happened(
        self, due: DueFiring, what: str, account: Message, decisions: Sequence[Decision] = ()
    ) -> Edit:
        now, devices = (
            self.clock.now(),
            due.schedule.devices(self.readings.house),
        )
        commands = tuple(it.request.id for it in decisions)
        happening = Happening(due.schedule.id, now, what, account, devices, due.firing.at, commands)
        return Edit(entries=(happening,))

    def _fired(self, due: DueFiring, decisions: Sequence[Decision]) -> Edit:
        schedules, away = self.schedules, due.away
        sent = [command for own in accepted_by_device(decisions).values() for command, _ in own]
        account = [say("Asked to {action}.", action=schedules.asks(sent))] if sent else []
        account += dict.fromkeys(it.refusal.reason for it in decisions if it.refusal)
        edit = self._happened(due, "fired" if sent else "refused", sentences(*account), decisions)
        if away:
            edit += Edit(
                capitalised(self.missed_firings.still_trying(due.schedule, due.firing, away))
            )
        # Somebody may have changed or removed it while its commands were being recorded.
        current = schedules.store.live.get(due.schedule.id)
        if current is None or current.task.timing != due.schedule.task.timing:
            return edit
        if due.firing.is_end and current.task.end is None:
            return edit
        if away:
            guards = {key: it for key, it in current.guards.items() if key in away}
            current = replace(current, guards=guards, waiting_for=due.firing.at)
        after = current.past(due.firing, away)
        if current.task.timing.days and not after.live:
            edit += Edit(say("That was its last day."))
        return edit + schedules.changed(after)
