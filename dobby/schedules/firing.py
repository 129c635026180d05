"""One firing. It is put behind its schedule in the commit that accepts its commands, so a crash at
any point leaves it either still due, or never to be sent again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import uuid4

from dobby.control.dispatcher import Batch, CommandList, CommitExtras, Decision, Dispatcher
from dobby.record.entries import Happening, LineKind
from dobby.schedules.missed_firings import patience
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.setpoints import Setpoints
from dobby.schedules.task import Task
from dobby.schedules.timers import Timers, accepted_by_device, guards_over
from dobby.schedules.timing import Firing
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import quoted
from dobby.values.requests import Cause, Channel, Command
from dobby.values.text import capital
from dobby.wording import rough_duration

_LATE = timedelta(seconds=30)


@dataclass(frozen=True)
class DueFiring:
    schedule: Schedule
    firing: Firing
    task: Task  # The half of the schedule that is due.
    commands: Sequence[Command]
    away: tuple[str, ...]  # Devices that it will still owe.

    @property
    def author(self) -> Editor:
        return Editor(self.schedule.author, self.schedule.by_hand)


@dataclass(frozen=True)
class FiringRunner:
    schedules: Schedules
    dispatcher: Dispatcher
    timers: Timers
    setpoints: Setpoints

    async def fire(self, shot: DueFiring) -> None:
        schedule = shot.schedule
        if schedule.task.brief:
            edit = self.schedules.changed(schedule.past(shot.firing))
            await (edit + self._happened(shot, "fired", "It was time for the brief.")).commit(
                self.schedules.record
            )
            self.schedules.brief_due.emit(schedule)
            return
        lasts = shot.task.length(
            shot.firing, self.schedules.clock.now(), self.schedules.readings.locale
        )
        if why := self._cannot(shot, lasts):
            self._lapse(shot, why)
            return

        @contextmanager
        def commit_hook(decisions: Sequence[Decision]) -> Iterator[CommitExtras]:
            edit = self._fired(shot, decisions)
            if lasts:
                edit += self.timers.ending(shot.author, decisions, lasts, None, uuid4())
            elif schedule.guards:
                guards = guards_over(decisions, self.schedules.readings)
                edit += self.timers.making_room(guards, replacing=False, but=schedule.id)
            else:
                edit += self.setpoints.following(schedule, shot.task, shot.firing.at, decisions)
            with edit.staged() as entries:
                yield CommitExtras([edit.text], entries)

        cause = Cause("schedule", schedule.id)
        batch = Batch(
            id=uuid4(),
            asker=schedule.author,
            channel=Channel.SCHEDULE,
            command_list=CommandList(
                shot.commands,
                heading=self._heading(shot),
                cause=cause,
                about=shot.away,
                commit_hook=commit_hook,
            ),
            made_by_hand=schedule.by_hand,
        )
        line = replace(self.schedules.notice(schedule, "", LineKind.FIRING), key=batch.reply)
        await self.dispatcher.dispatch(batch, line)

    def _cannot(self, shot: DueFiring, lasts: float | None) -> str | None:
        if not shot.commands:
            return f"{capital(shot.schedule.trouble or 'nothing is left in it')}."
        if lasts is not None and lasts < 1:
            return "The time for its end had come already."
        refusal = (
            self.schedules.validator.unending(shot.author, shot.commands, lasts) if lasts else None
        )
        return refusal.reason if refusal else None

    def _lapse(self, shot: DueFiring, why: str) -> None:
        text = f"{quoted(shot.schedule)} did not run. {why}"
        edit = self.schedules.changed(shot.schedule.past(shot.firing), line=text)
        (edit + self._happened(shot, "refused", why)).enqueue(self.schedules.record)

    def _heading(self, shot: DueFiring) -> str:
        late, name = self.schedules.clock.now() - shot.firing.at, quoted(shot.schedule)
        if late >= _LATE:
            return f"{name}, {rough_duration(late.total_seconds())} late:"
        if late < timedelta():
            return f"{name}, to be there by {self.schedules.readings.locale.time(shot.firing.at)}:"
        return f"{name}:"

    def _happened(
        self, shot: DueFiring, what: str, story: str, decisions: Sequence[Decision] = ()
    ) -> Edit:
        now, devices = (
            self.schedules.clock.now(),
            shot.schedule.devices(self.schedules.readings.house),
        )
        commands = tuple(it.request.id for it in decisions)
        happening = Happening(shot.schedule.id, now, what, story, devices, shot.firing.at, commands)
        return Edit(entries=(happening,))

    def _fired(self, shot: DueFiring, decisions: Sequence[Decision]) -> Edit:
        schedules, away = self.schedules, shot.away
        sent = [command for own in accepted_by_device(decisions).values() for command, _ in own]
        story = [f"Asked to {schedules.asks(sent)}."] if sent else []
        story += dict.fromkeys(it.refusal.reason for it in decisions if it.refusal)
        edit = self._happened(shot, "fired" if sent else "refused", " ".join(story), decisions)
        if away:
            edit += Edit(capital(patience(schedules, shot.schedule, shot.firing, away)))
        # Somebody may have changed or removed it while its commands were being recorded.
        current = schedules.store.live.get(shot.schedule.id)
        if current is None or current.task.timing != shot.schedule.task.timing:
            return edit
        if shot.firing.is_end and current.task.end is None:
            return edit
        if away:
            guards = {key: it for key, it in current.guards.items() if key in away}
            current = replace(current, guards=guards, waiting_for=shot.firing.at)
        return edit + schedules.changed(current.past(shot.firing, away))
