"""Timed commands. The ending is a schedule, committed with the command's acceptance."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from uuid import UUID, uuid4

from dobby.control.dispatcher import Decision, Errand, Extra, Wish
from dobby.readings.reading import Countdown
from dobby.record.entries import Acceptance
from dobby.schedules.book import Book
from dobby.schedules.endings import way_back, with_unit
from dobby.schedules.guards import Guard, Yielded
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.timing import Timing
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.thread.many import some
from dobby.values.plans import Refusal
from dobby.values.reports import State
from dobby.values.text import capital
from dobby.values.units import rough_duration

_SETTLES = timedelta(seconds=10)  # A lamp that has come on may report its brightness a bit later.
_COUNTS_DOWN = timedelta(hours=6)
_WHY = {
    Yielded.HELD: "{} did not do as it was asked",
    Yielded.COMMANDED: "{} has had another command since",
    Yielded.CHANGED: "something else has changed {} since",
}


def accepted_by_device(decisions: Sequence[Decision]) -> dict[str, list[tuple[Wish, Acceptance]]]:
    found = defaultdict(list)
    for decision in decisions:
        if isinstance(decision.verdict, Acceptance):
            asked = decision.request
            found[asked.device].append(
                (Wish(asked.device, asked.action, asked.arguments), decision.verdict)
            )
    return found


class Timers:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._readings = book.readings
        self._by_device: dict[str, dict[UUID, Schedule]] = defaultdict(
            dict
        )  # Those with a countdown.
        self._settled: dict[tuple[UUID, str], State] = {}  # Since it was last out of sight.

    def timed(
        self, editor: Editor, errand: Errand, seconds: float, name: str | None = None
    ) -> Errand | Refusal:
        book, wishes = self._book, errand.wishes
        if refusal := book.unending(editor, wishes, book.rehearsed(editor, wishes), seconds):
            return refusal
        if isinstance(taken := book.name_for(editor.asker, name, "timer", uuid4()), Refusal):
            return taken

        @contextmanager
        def rider(decisions: Sequence[Decision]) -> Iterator[Extra]:
            edit = self.ending(editor, decisions, seconds, name)
            with edit.staged() as entries:
                yield Extra([edit.text], entries)

        return replace(errand, rider=rider)

    def ending(
        self, editor: Editor, decisions: Sequence[Decision], seconds: float, name: str | None = None
    ) -> Edit:
        book, house, now = self._book, self._readings.house, self._book.clock.now()
        guards, steps, stuck = {}, list[Wish](), []
        replaced: dict[UUID, Schedule] = {}
        for key, own in accepted_by_device(decisions).items():
            guard = Guard.over([it for _, it in own], self._readings[key])
            for older in self._guarding(key):
                # What it goes back to is how it was before either.
                kept = {
                    it: v
                    for it, v in older.guards[key].before.items()
                    if it in older.guards[key].expect.values
                }
                guard = replace(guard, before={**guard.before, **kept})
                replaced[older.id] = _without(replaced.get(older.id, older), key)
            if back := way_back(
                house.devices[key], [it for it, _ in own], guard.before, guard.expect.values
            ):
                guards[key] = guard
                steps += (with_unit(it, house, self._readings.locale.scale) for it in back)
            else:
                stuck.append(key)
        edit = sum(
            (
                book.changed(it, "replaced", "A newer timed command took its place.")
                for it in replaced.values()
            ),
            Edit(f"I have no way to put {some(house, stuck)} back." * bool(stuck)),
        )
        if not steps:
            return edit
        due = now + timedelta(seconds=seconds)
        task = Task(timing=Timing(once=due), steps=tuple(steps))
        stem = f"{house.devices[steps[0].device].name} timer"
        freed = next((it.id for it in replaced.values() if not it.live), uuid4())
        called = book.name_for(editor.asker, name, stem, freed)
        timer = Schedule(
            name=stem if isinstance(called, Refusal) else called,
            author=editor.asker,
            made=now,
            task=task,
            by_hand=editor.by_hand,
            cursor=now,
            guards=guards,
        )
        text = (
            f"I'll {book.does(task)} in {rough_duration(seconds)},"
            f" {self._readings.locale.soon(due, now)}."
        )
        return Edit(text) + edit + book.changed(timer, "made", f"{editor.asker.speaker}: {text}")

    def note(self, schedule: Schedule) -> None:
        """Keep each card's countdown in step with the book."""
        due, house = schedule.task.timing.once, self._readings.house
        counts = due and schedule.live and (schedule.guards or due - schedule.made <= _COUNTS_DOWN)
        devices = (schedule.owed or schedule.devices(house)) if counts else ()
        for key in {*devices, *(key for key, own in self._by_device.items() if schedule.id in own)}:
            if key in devices:
                self._by_device[key][schedule.id] = schedule
            else:
                del self._by_device[key][schedule.id]
                self._settled.pop((schedule.id, key), None)
            self._readings.count_down(key, self._countdown(key))

    def hear(self, key: str | None) -> None:
        """An ending yields to whoever changes the device meanwhile."""
        for timer in self._guarding(key) if key in self._readings.house.devices else ():
            assert key
            verdict = timer.guards[key].after(self._readings[key])
            if isinstance(verdict, Guard) and self._has_moved(timer, key, verdict):
                verdict = Yielded.CHANGED
            if isinstance(verdict, Yielded):
                self._give_way(timer, key, verdict)
            elif verdict != timer.guards[key]:
                self._book.changed(replace(timer, guards={**timer.guards, key: verdict})).keep(
                    self._book.record
                )

    def _guarding(self, key: str | None) -> list[Schedule]:
        known = self._book.shelf.among(self._by_device.get(key or "", ()))
        return [it for it in known if key in it.guards]

    def _has_moved(self, timer: Schedule, key: str, guard: Guard) -> bool:
        """In a way that the command said nothing of, as when a fan that is on is made faster."""
        state, kind = self._readings[key].state, self._readings.house.devices[key].kind
        if not (state and guard.met):
            self._settled.pop((timer.id, key), None)
            return False
        own = {
            name: value
            for name, value in state.items()
            if name not in guard.expect.values and not getattr(kind.field(name), "measured", True)
        }
        was, self._settled[timer.id, key] = self._settled.get((timer.id, key), own), own
        settles = min(_SETTLES, ((timer.task.timing.once or timer.made) - timer.made) / 20)
        is_changed = any(was.get(name, value) != value for name, value in own.items())
        return is_changed and self._book.clock.now() > timer.made + settles

    def _give_way(self, timer: Schedule, key: str, why: Yielded) -> None:
        book, own = self._book, [it for it in timer.task.steps if it.device == key]
        name = self._readings.house.devices[key].called
        text = f"{capital(_WHY[why].format(name))}, so I won't {book.asks(own)}."
        line = replace(book.notice(timer, text), devices=(key,))
        (book.changed(_without(timer, key), "yielded", text) + Edit(entries=(line,))).keep(
            book.record
        )

    def _countdown(self, key: str) -> Countdown | None:
        house = self._readings.house
        name = house.devices[key].called if key in house.devices else key

        def does(schedule: Schedule) -> str:
            """It stands on the device's own card."""
            return self._book.asks(
                [it for it in schedule.task.wishes(house) if it.device == key]
            ).replace(f" {name}", "")

        running = [
            Countdown(it.id, due, does(it))
            for it in self._by_device[key].values()
            if (due := self._book.next_firing(it))
        ]
        return min(running, key=lambda it: it.at, default=None)


def _without(timer: Schedule, device: str) -> Schedule:
    guards = {key: it for key, it in timer.guards.items() if key != device}
    owed = tuple(it for it in timer.owed if it != device)
    if not guards or (timer.owed and not owed):
        return replace(timer, live=False)
    steps = tuple(it for it in timer.task.steps if it.device != device)
    return replace(timer, guards=guards, owed=owed, task=replace(timer.task, steps=steps))
