"""The schedules in force: making one, changing it, and saying what it will do."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice
from uuid import UUID, uuid4

from dobby.control.dispatcher import Batch, Dispatcher, Errand, Wish
from dobby.house.sight import belongs
from dobby.readings.latest import Readings
from dobby.record.shelves import Shelf
from dobby.record.writer import Record
from dobby.schedules.clashes import clashes
from dobby.schedules.endings import endless, way_back, with_unit
from dobby.schedules.leads import Leads, goal_of
from dobby.schedules.schedule import Schedule, Task
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.register import Register, quoted
from dobby.thread.many import imperatives
from dobby.values.clock import Clock
from dobby.values.plans import UNREACHABLE, Plan, Refusal
from dobby.values.requests import Channel
from dobby.values.text import capital, listing, the
from dobby.values.units import spoken_duration

LONGEST_TIMED, FURTHEST = timedelta(days=30), timedelta(days=5 * 366)
_PASSING = ("device", UNREACHABLE)  # Rules about how a device is now, which need not hold later.
_MOST_CLASHES = 3


class Book(Register[Schedule]):
    noun = "schedule"

    def __init__(
        self, dispatcher: Dispatcher, readings: Readings, record: Record, clock: Clock
    ) -> None:
        super().__init__(Shelf(record, "schedules", Schedule), readings, record, clock)
        self.dispatcher = dispatcher
        self.leads = Leads(readings, record, clock)

    def does(self, task: Task) -> str:
        house = self.readings.house
        if task.scene:
            said = (
                f"run {house.scenes[task.scene].name if task.scene in house.scenes else task.scene}"
            )
        elif len(task.steps) == 1 and (group := house.groups.get(task.steps[0].device)):
            first = task.wishes(house)[0]
            action = house.devices[first.device].kind.action(first.action)
            said = (
                action.imperative(the(group.name), first.arguments)
                if action
                else self.asks([first])
            )
        else:
            said = self.asks(task.wishes(house))
        return f"{said} for {spoken_duration(task.lasts)}" if task.lasts else said

    def asks(self, wishes: Sequence[Wish]) -> str:
        return imperatives(
            self.readings.house, ((it.device, it.action, it.arguments) for it in wishes), 8
        )

    def description(self, item: Schedule) -> str:
        return self.worded(item.task)

    def worded(self, task: Task) -> str:
        when = task.timing.in_words(
            self.readings.locale, self.clock.now(), "by" if task.ahead else "at"
        )
        return f"{when}, {self.does(task)}"

    def next_firing(self, item: Schedule) -> datetime | None:
        return next((it.at for it in item.upcoming(self.readings.locale)), None)

    def outlook(self, item: Schedule) -> str:
        now, due = self.clock.now(), self.next_firing(item)
        skipped = f"It skips {listing(map(_short, item.skips))}." * bool(item.skips)
        if due is None:
            return "It will not run." * (not item.paused or bool(item.until))
        if due == item.waiting_for:
            return "It is waiting for a device that is out of reach."
        following = f"Next: {self.readings.locale.soon(due, now)}." * (not item.task.timing.once)
        return " ".join(filter(None, (skipped, following, self.leads.explained(item.task, due))))

    def aftermath(self, item: Schedule) -> str:
        if item.guards and (item.paused or not item.live):
            return f"So I won't {self.does(item.task)}."
        return super().aftermath(item)

    def fault(self, item: Schedule) -> str:
        house, today = self.readings.house, self.readings.locale.date(self.clock.now())
        if item.task.scene and item.task.scene not in house.scenes:
            return f"the scene “{item.task.scene}” is no longer in the house file"
        if not all(belongs(house, it, today) for it in item.author.people):
            return f"{item.author.speaker}, who made it, no longer has a place in this house"
        return super().fault(item)

    def barred(self, editor: Editor, item: Schedule) -> Refusal | None:
        """Words that cannot switch a heater off cannot call off its switching off either."""
        devices = self.readings.house.devices
        own = (devices[it] for it in item.devices(self.readings.house) if it in devices)
        if (
            item.by_hand
            and not editor.by_hand
            and (device := next((it for it in own if it.hands_only), None))
        ):
            return Refusal(
                f"{capital(device.called)} is hands-only, so words cannot change {quoted(item)}."
                " Use the Schedules page.",
                "hands_only",
            )
        return super().barred(editor, item)

    def resumed(self, item: Schedule) -> Schedule:
        return replace(super().resumed(item), skips=item.skips if item.paused else ())

    def make(
        self,
        editor: Editor,
        task: Task,
        name: str | None = None,
        *,
        key: UUID | None = None,
        beside: Sequence[str] = (),
    ) -> Edit | Refusal:
        """Or change the one with this key, whose author the editor then is. `beside` are names that
        are about to be taken."""
        now, house, asker = self.clock.now(), self.readings.house, editor.asker
        old = self.shelf.live.get(key := key or uuid4())
        steps = tuple(with_unit(it, house, self.readings.locale.scale) for it in task.steps)
        is_ahead = (
            task.ahead
            and bool(steps)
            and all(goal_of(it, self.readings) for it in task.wishes(house))
        )
        task = replace(task, steps=steps, ahead=is_ahead)
        if refusal := (self.barred(editor, old) if old else self.unfit(asker)) or self._untimely(
            task
        ):
            return refusal
        if isinstance(remarks := self.vetted(editor, task), Refusal):
            return remarks
        twins = (it for it in self.shelf.live.values() if it.task == task and it.author == asker)
        if not (name or old) and (twin := next(twins, None)):
            return Refusal(f"That is scheduled already, as {self.told(twin)}", "name")
        called = self.name_for(
            asker, name or (old.name if old else None), self.stem(task), key, beside
        )
        if isinstance(called, Refusal):
            return called
        new = Schedule(
            id=key,
            name=called,
            author=asker,
            made=now,
            task=task,
            by_hand=editor.by_hand,
            cursor=now,
        )
        new = _carried_over(old, new) if old else new
        clashing = [
            f"It clashes with {quoted(it)}, which is to {self.does(it.task)} at the same time."
            for it in islice(clashes(new, self.shelf.live.values(), self), _MOST_CLASHES)
        ]
        text = " ".join(
            [f"{'Changed' if old else 'Scheduled'} {self.told(new)}", *remarks, *clashing]
        )
        return Edit(text) + self.changed(
            new, "edited" if old else "made", f"{asker.speaker}: {text}"
        )

    def skip(
        self, editor: Editor, items: Sequence[Schedule], days: Sequence[date]
    ) -> Edit | Refusal:
        """With no days, each one's next firing."""

        def skipping(item: Schedule) -> Schedule:
            return replace(item, skips=tuple(sorted({*item.skips, *self.days_due(item, days)})))

        if not (due := [it for it in items if self.days_due(it, days)]):
            which = f"{quoted(items[0])} is not" if len(items) == 1 else "No schedule is"
            return Refusal(f"{which} due{' on ' * bool(days)}{listing(map(_short, days), 'or')}.")
        return self._each(editor, due, skipping, "set to skip", "Skipping {}.")

    def days_due(self, item: Schedule, days: Sequence[date]) -> list[date]:
        found = []
        for firing in item.upcoming(self.readings.locale):
            found += [firing.day] * (not days or firing.day in days)
            if not days or firing.day >= max(days):
                break
        return found

    def rehearsed(self, editor: Editor, wishes: Sequence[Wish]) -> list[Plan | Refusal]:
        return self.dispatcher.rehearse(
            Batch(
                id=uuid4(),
                asker=editor.asker,
                channel=Channel.SCHEDULE,
                errand=Errand(wishes),
                made_by_hand=editor.by_hand,
            )
        )

    def vetted(self, editor: Editor, task: Task) -> list[str] | Refusal:
        """Remarks, if it may be kept. A scene is, while any of its steps could run."""
        house = self.readings.house
        if not (wishes := task.wishes(house)):
            return Refusal("That leaves nothing to do. Name a device, a group or a scene.")
        verdicts = self.rehearsed(editor, wishes)
        refusals = [it for it in verdicts if isinstance(it, Refusal)]
        lasting = [it for it in refusals if it.rule not in _PASSING]
        if lasting and (not task.scene or len(lasting) == len(wishes)):
            return replace(lasting[0], reason=f"{lasting[0].reason} Nothing was scheduled.")
        if task.lasts and (refusal := self.unending(editor, wishes, verdicts, task.lasts)):
            return refusal
        reasons = dict.fromkeys(it.reason.partition(" Nothing was sent")[0] for it in refusals)
        return [f"As things stand, it would be refused: {it}" for it in islice(reasons, 2)]

    def unending(
        self,
        editor: Editor,
        wishes: Sequence[Wish],
        verdicts: Sequence[Plan | Refusal],
        seconds: float,
    ) -> Refusal | None:
        """Why these must not be started for a time, if Dobby or the author could not end them."""
        if not 1 <= seconds <= LONGEST_TIMED.total_seconds():
            return Refusal("A timed command can last from a second to 30 days.", "range")
        seen = self.readings.view(editor.asker.person).house.devices
        for wish, plan in zip(wishes, verdicts, strict=True):
            if (device := seen.get(wish.device)) and device.kind.secures:
                return endless(device)
            if device is None or isinstance(plan, Refusal):
                continue
            if not (
                back := way_back(
                    device, [wish], self.readings[wish.device].state, plan.expect.values
                )
            ):
                return endless(device)
            for verdict in self.rehearsed(editor, back):
                if isinstance(verdict, Refusal) and verdict.rule not in _PASSING:
                    why = (
                        f"I couldn't {self.asks(back)} afterwards, so I did nothing."
                        f" {verdict.reason}"
                    )
                    return Refusal(why, verdict.rule)
        return None

    def stem(self, task: Task) -> str:
        house, first = self.readings.house, task.scene or task.steps[0].device
        named = (
            house.scenes.get(first)
            if task.scene
            else house.groups.get(first) or house.devices.get(first)
        )
        is_soon = task.timing.once and task.timing.once - self.clock.now() < timedelta(hours=6)
        return f"{named.name if named else first} {'timer' if is_soon else 'schedule'}"

    def _untimely(self, task: Task) -> Refusal | None:
        now, locale = self.clock.now(), self.readings.locale
        if task.timing.sun and locale.place is None:
            return Refusal(
                "I can't follow the sun until the home's location is set in Home Assistant."
            )
        if (first := next(task.timing.firings(now, None, locale), None)) is None:
            return Refusal(f"There is no {task.timing.sun} here on those days.", "range")
        if first.at < now - timedelta(seconds=1):
            return Refusal("That time has passed. Give one that is still to come.", "range")
        if first.at > now + FURTHEST:
            return Refusal("I can keep a schedule for up to five years ahead.", "range")
        return None


def _carried_over(old: Schedule, new: Schedule) -> Schedule:
    """A change to what it does must not run today's firing again."""
    new = replace(new, made=old.made, paused=old.paused, until=old.until, skips=old.skips)
    if new.task.timing == old.task.timing:
        new = replace(new, cursor=old.cursor, last_day=old.last_day)
    return (
        replace(new, guards=old.guards)
        if new.task.steps == old.task.steps and new.task.timing.once
        else new
    )


def _short(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"
