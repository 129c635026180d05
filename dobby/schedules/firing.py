"""One firing. It is put behind its schedule in the commit that accepts its commands, so a crash at
any point leaves it either still due, or never to be sent again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import uuid4

from dobby.control.dispatcher import Batch, Decision, Dispatcher, Errand, Extra, Wish
from dobby.record.entries import Happening, Kind
from dobby.schedules.arrears import patience
from dobby.schedules.book import Book
from dobby.schedules.schedule import Schedule
from dobby.schedules.setpoints import Setpoints
from dobby.schedules.task import Task
from dobby.schedules.timers import Timers, accepted_by_device, guards_over
from dobby.schedules.timing import Firing
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.register import quoted
from dobby.values.requests import Cause, Channel
from dobby.values.text import capital
from dobby.values.units import rough_duration

_LATE = timedelta(seconds=30)


@dataclass(frozen=True)
class Shot:
    schedule: Schedule
    firing: Firing
    task: Task  # The half of the schedule that is due.
    wishes: Sequence[Wish]
    away: tuple[str, ...]  # Devices that it will still owe.

    @property
    def author(self) -> Editor:
        return Editor(self.schedule.author, self.schedule.by_hand)


@dataclass(frozen=True)
class Firer:
    book: Book
    dispatcher: Dispatcher
    timers: Timers
    setpoints: Setpoints

    async def fire(self, shot: Shot) -> None:
        schedule = shot.schedule
        if schedule.task.brief:
            edit = self.book.changed(schedule.past(shot.firing))
            await (edit + self._happened(shot, "fired", "It was time for the brief.")).commit(
                self.book.record
            )
            self.book.brief_due.give(schedule)
            return
        lasts = shot.task.length(shot.firing, self.book.clock.now(), self.book.readings.locale)
        if why := self._cannot(shot, lasts):
            self._lapse(shot, why)
            return

        @contextmanager
        def rider(decisions: Sequence[Decision]) -> Iterator[Extra]:
            edit = self._fired(shot, decisions)
            if lasts:
                edit += self.timers.ending(shot.author, decisions, lasts, None, uuid4())
            elif schedule.guards:
                guards = guards_over(decisions, self.book.readings)
                edit += self.timers.making_room(guards, replacing=False, but=schedule.id)
            else:
                edit += self.setpoints.following(schedule, shot.task, shot.firing.at, decisions)
            with edit.staged() as entries:
                yield Extra([edit.text], entries)

        cause = Cause("schedule", schedule.id)
        batch = Batch(
            id=uuid4(),
            asker=schedule.author,
            channel=Channel.SCHEDULE,
            errand=Errand(
                shot.wishes, heading=self._heading(shot), cause=cause, about=shot.away, rider=rider
            ),
            made_by_hand=schedule.by_hand,
        )
        line = replace(self.book.notice(schedule, "", Kind.FIRING), key=batch.reply)
        await self.dispatcher.dispatch(batch, line)

    def _cannot(self, shot: Shot, lasts: float | None) -> str | None:
        if not shot.wishes:
            return f"{capital(shot.schedule.trouble or 'nothing is left in it')}."
        if lasts is not None and lasts < 1:
            return "The time for its end had come already."
        refusal = self.book.vetter.unending(shot.author, shot.wishes, lasts) if lasts else None
        return refusal.reason if refusal else None

    def _lapse(self, shot: Shot, why: str) -> None:
        text = f"{quoted(shot.schedule)} did not run. {why}"
        edit = self.book.changed(shot.schedule.past(shot.firing), line=text)
        (edit + self._happened(shot, "refused", why)).keep(self.book.record)

    def _heading(self, shot: Shot) -> str:
        late, name = self.book.clock.now() - shot.firing.at, quoted(shot.schedule)
        if late >= _LATE:
            return f"{name}, {rough_duration(late.total_seconds())} late:"
        if late < timedelta():
            return f"{name}, to be there by {self.book.readings.locale.time(shot.firing.at)}:"
        return f"{name}:"

    def _happened(
        self, shot: Shot, what: str, story: str, decisions: Sequence[Decision] = ()
    ) -> Edit:
        now, devices = self.book.clock.now(), shot.schedule.devices(self.book.readings.house)
        commands = tuple(it.request.id for it in decisions)
        happening = Happening(shot.schedule.id, now, what, story, devices, shot.firing.at, commands)
        return Edit(entries=(happening,))

    def _fired(self, shot: Shot, decisions: Sequence[Decision]) -> Edit:
        book, away = self.book, shot.away
        sent = [wish for own in accepted_by_device(decisions).values() for wish, _ in own]
        story = [f"Asked to {book.asks(sent)}."] if sent else []
        story += dict.fromkeys(it.refusal.reason for it in decisions if it.refusal)
        edit = self._happened(shot, "fired" if sent else "refused", " ".join(story), decisions)
        if away:
            edit += Edit(capital(patience(book, shot.schedule, shot.firing, away)))
        # Somebody may have changed or removed it while its commands were being recorded.
        current = book.shelf.live.get(shot.schedule.id)
        if current is None or current.task.timing != shot.schedule.task.timing:
            return edit
        if shot.firing.is_end and current.task.end is None:
            return edit
        if away:
            guards = {key: it for key, it in current.guards.items() if key in away}
            current = replace(current, guards=guards, waiting_for=shot.firing.at)
        return edit + book.changed(current.past(shot.firing, away))
