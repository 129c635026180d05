"""The schedules in force: making one, changing it, and saying what is to come of it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import islice
from uuid import UUID, uuid4

from dobby.control.dispatcher import Dispatcher, Wish
from dobby.house.sight import belongs
from dobby.readings.latest import Readings
from dobby.record.shelves import Shelf
from dobby.record.writer import Record
from dobby.schedules import wording
from dobby.schedules.clashes import clashes
from dobby.schedules.endings import with_unit
from dobby.schedules.leads import Leads, goal_of
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.vetting import Vetter
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.register import Register, quoted
from dobby.values.clock import Clock
from dobby.values.hours import days_in_words
from dobby.values.plans import Refusal
from dobby.values.signals import Signal
from dobby.values.text import capital

_MOST_CLASHES = 3
_MOST_COMPARED = 20


class Book(Register[Schedule]):
    noun = "schedule"

    def __init__(
        self, dispatcher: Dispatcher, readings: Readings, record: Record, clock: Clock
    ) -> None:
        super().__init__(Shelf(record, "schedules", Schedule), readings, record, clock)
        self.vetter = Vetter(dispatcher, readings, self.shelf)
        self.leads = Leads(readings, record, clock)
        self.brief_due: Signal[Schedule] = Signal()

    def circle(self, item: Schedule) -> tuple[str, ...] | None:
        if not item.task.brief:
            return None
        servers = self.readings.house.researchers(item.author.people)
        return self.readings.house.circle(servers) if servers else (item.author.person,)

    def asks(self, wishes: Sequence[Wish]) -> str:
        return wording.asks(self.readings.house, wishes)

    def does(self, task: Task) -> str:
        return wording.does(self.readings.house, task)

    def worded(self, task: Task) -> str:
        return wording.worded(self.readings.house, task, self.readings.locale, self.clock.now())

    def description(self, item: Schedule) -> str:
        return self.worded(item.task)

    def next_firing(self, item: Schedule) -> datetime | None:
        return next((it.at for it in item.upcoming(self.readings.locale)), None)

    def outlook(self, item: Schedule) -> str:
        if (due := self.next_firing(item)) is None:
            return "" if item.paused and not item.until else "It will not run."
        if due == item.waiting_for:
            return "It is waiting for a device that is out of reach."
        said = [f"It skips {wording.dates(item.skips)}."] if item.skips else []
        if not item.task.timing.once:
            said.append(f"Next: {self.readings.locale.soon(due, self.clock.now())}.")
        return " ".join([*said, self.leads.explained(item.task, due)]).strip()

    def aftermath(self, item: Schedule) -> str:
        if item.guards and (item.paused or not item.live):
            return f"So I won't {self.does(item.task)}."
        if not item.live:
            return ""
        return " ".join([super().aftermath(item), *self.clashes(item, item.author.person)]).strip()

    def fault(self, item: Schedule) -> str:
        house, today = self.readings.house, self.readings.locale.date(self.clock.now())
        if item.task.scene and item.task.scene not in house.scenes:
            return f"the scene “{item.task.scene}” is no longer in the house file"
        if not all(belongs(house, it, today) for it in item.author.people):
            return f"{item.author.speaker}, who made it, no longer has a place in this house"
        for wish in item.task.wishes(house):
            if (device := house.devices.get(wish.device)) and not device.kind.action(wish.action):
                return f"{device.called} is a {device.kind.label}, which cannot do that"
        return super().fault(item)

    def sees(self, person: str, item: Schedule) -> bool:
        """A scene's name gives away none of its devices."""
        is_their_scene = bool(item.task.scene) and item.author.person == person
        return is_their_scene or super().sees(person, item)

    def barred(self, editor: Editor, item: Schedule) -> Refusal | None:
        """Words that cannot switch a heater off cannot call off its switching off either."""
        seen = self.readings.view(editor.asker.person).house.devices
        own = [seen[it] for it in item.devices(self.readings.house) if it in seen]
        if editor.asker.agent and any(it.destructive for it in own):
            return Refusal(f"An agent needs a Proceed to change {quoted(item)}.", "agent")
        device = next((it for it in own if it.hands_only), None)
        if device and item.by_hand and not editor.by_hand:
            return Refusal(
                f"{capital(device.called)} is hands-only, so words cannot change {quoted(item)}."
                " Use the Schedules page.",
                "hands_only",
            )
        return super().barred(editor, item)

    def resumed(self, item: Schedule) -> Schedule:
        return replace(super().resumed(item), skips=item.skips if item.paused else ())

    def together(self, items: Sequence[Schedule]) -> list[Schedule]:
        """A light that is resumed at seven must not be left without its off at eleven."""
        keys = {it.id for it in items}
        others = (it for it in self.shelf.live.values() if it.id not in keys)
        return [*items, *(it for it in others if it.follows in keys)]

    def make(
        self,
        editor: Editor,
        task: Task,
        name: str | None = None,
        *,
        key: UUID | None = None,
        follows: UUID | None = None,
    ) -> Edit | Refusal:
        """Or change the one with this key, whose author the editor then is."""
        now, asker, task = self.clock.now(), editor.asker, self._tidied(task)
        old = self.shelf.live.get(key := key or uuid4())
        if refusal := self.barred(editor, old) if old else self.unfit(asker):
            return refusal
        if old and old.task.brief != task.brief:
            return Refusal("A brief's topic is fixed. Remove it, and ask for another.")
        if isinstance(remarks := self.vetter.vetted(editor, task, now), Refusal):
            return remarks
        twins = (it for it in self.shelf.live.values() if it.task == task and it.author == asker)
        if not (name or old) and (twin := next(twins, None)):
            return Refusal(f"That is scheduled already, as {self.told(twin)}", "name")
        usual = old.name if old else wording.usual_name(self.readings.house, task, now)
        called = old.name if old and not name else self.name_for(asker, name, usual, key)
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
            follows=old.follows if old else follows,
        )
        new = self._carried_over(old, new) if old else new
        if old and old.task.timing.days and old.task.timing.days != task.timing.days:
            remarks.append(f"Until now it ran {days_in_words(old.task.timing.days)}.")
        if old and old.owed and not new.owed:
            remarks.append("What its last firing had yet to reach is left as it is.")
        said = [
            f"{'Changed' if old else 'Scheduled'} {self.told(new)}",
            *remarks,
            *self.clashes(new, new.author.person),
        ]
        story = f"{asker.speaker}: {' '.join(said)}"
        return Edit(" ".join(said)) + self.changed(new, "edited" if old else "made", story)

    def make_together(
        self, editor: Editor, tasks: Sequence[Task], name: str | None, second: str = "end"
    ) -> Edit | Refusal:
        """One schedule, or a pair whose second is named after the first and goes with it."""
        edit = self.make(editor, tasks[0], name)
        if isinstance(edit, Refusal) or not tasks[1:]:
            return edit
        ((_, first),) = edit.things
        other = self.make(editor, tasks[1], f"{first.name[:52]} ({second})", follows=first.id)
        return edit + other if isinstance(other, Edit) else other

    def skip(
        self, editor: Editor, items: Sequence[Schedule], days: Sequence[date]
    ) -> Edit | Refusal:
        """With no days, each one's next firing."""

        def skipping(item: Schedule) -> Schedule:
            return replace(item, skips=tuple(sorted({*item.skips, *self.days_due(item, days)})))

        if not (due := [it for it in items if self.days_due(it, days)]):
            which = f"{quoted(items[0])} is not" if len(items) == 1 else "No schedule is"
            when = f" on {wording.dates(days, 'or')}" if days else ""
            return Refusal(f"{which} due{when}, so there is nothing to skip.")
        return self._each(editor, due, skipping, "set to skip", "Skipping {}.")

    def days_due(self, item: Schedule, days: Sequence[date]) -> list[date]:
        found = []
        for firing in item.upcoming(self.readings.locale):
            if not days or firing.day in days:
                found.append(firing.day)
            if not days or firing.day >= max(days):
                break
        return found

    def _tidied(self, task: Task) -> Task:
        """Only a temperature takes time to reach, so for anything else "by" is "at"."""
        house, scale = self.readings.house, self.readings.locale.scale
        steps = tuple(with_unit(self._settled(it), house, scale) for it in task.steps)
        goals = [goal_of(it, self.readings) for it in task.wishes(house)]
        return replace(task, steps=steps, ahead=task.ahead and bool(steps) and all(goals))

    def _settled(self, wish: Wish) -> Wish:
        """With the answer to any question that its device could ask when the time comes."""
        house, answers = self.readings.house, []
        for key in house.members(wish.device):
            device, report = house.devices.get(key), self.readings[key].report
            if device and report and (action := device.kind.action(wish.action)):
                answers.append(action.settle(report, wish.arguments))
        agreed = answers[0] if answers and all(it == answers[0] for it in answers) else {}
        return replace(wish, arguments={**wish.arguments, **agreed})

    def _carried_over(self, old: Schedule, new: Schedule) -> Schedule:
        """A change must not run today's firing again, or make a timer stop yielding."""
        new = replace(new, made=old.made, paused=old.paused, until=old.until, skips=old.skips)
        devices = set(new.devices(self.readings.house))
        if new.task.timing == old.task.timing:
            owed = tuple(it for it in old.owed if it in devices)
            new = replace(new, cursor=old.cursor, last_day=old.last_day, owed=owed)
        is_an_ending = new.task.timing.once and devices == old.guards.keys()
        return replace(new, guards=old.guards) if is_an_ending else new

    def clashing(self, items: Sequence[Schedule]) -> set[UUID]:
        """For a whole list, so only those with one device and one time of day are compared."""
        alike: dict[tuple[str, str], list[Schedule]] = defaultdict(list)
        for item in items:
            if due := self.next_firing(item):
                for key in item.devices(self.readings.house):
                    alike[key, self.readings.locale.time(due)].append(item)
        return {
            item.id
            for group in alike.values()
            for item in group[:_MOST_COMPARED]
            if any(clashes(item, group[:_MOST_COMPARED], self.readings, self.vetter))
        }

    def clashes(self, new: Schedule, person: str) -> list[str]:
        others = clashes(new, self.shelf.live.values(), self.readings, self.vetter)
        seen = (it for it in others if self.sees(person, it))
        return [
            f"It clashes with {quoted(it)}, which is to {self.does(it.task)} at the same time."
            for it in islice(seen, _MOST_CLASHES)
        ]
