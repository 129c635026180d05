"""The schedules in force: making one, changing it, and saying what is to come of it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import islice
from uuid import UUID, uuid4

from dobby.control.dispatcher import Dispatcher
from dobby.house.visibility import belongs
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.record.entries import Happening
from dobby.record.writer import Record
from dobby.schedules import pairs, revising, wording
from dobby.schedules.clashes import clashes
from dobby.schedules.endings import with_unit
from dobby.schedules.preheat import Preheat, goal_of
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.validation import LONGEST_TIMED, TaskValidator
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import StandingService, quoted
from dobby.values.audience import EVERYONE, Audience
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.hours import days_in_words
from dobby.values.requests import Asker, Command
from dobby.values.signals import Signal
from dobby.values.text import capital

_MOST_CLASHES = 3
_MOST_COMPARED = 20


class Schedules(StandingService[Schedule]):
    noun = "schedule"

    def __init__(
        self, dispatcher: Dispatcher, readings: Readings, record: Record, clock: Clock
    ) -> None:
        super().__init__(DocumentStore(record, "schedules", Schedule), readings, record, clock)
        self.validator = TaskValidator(dispatcher, readings, self.store)
        self.preheat = Preheat(readings, record, clock)
        self.brief_due: Signal[Schedule] = Signal()

    def audience(self, item: Schedule) -> Audience:
        if not item.task.brief:
            return EVERYONE
        servers = self.readings.house.researchers(item.author.people)
        return (
            self.readings.house.users_of(servers)
            if servers
            else Audience.only([item.author.person])
        )

    def asks(self, commands: Sequence[Command]) -> str:
        return wording.asks(self.readings.house, commands)

    def does(self, task: Task) -> str:
        return wording.does(self.readings.house, task, self.readings.locale)

    def worded(self, task: Task) -> str:
        return wording.worded(self.readings.house, task, self.readings.locale, self.clock.now())

    def description(self, item: Schedule) -> str:
        return self.worded(item.task)

    def next_firing(self, item: Schedule) -> datetime | None:
        """Its next start, or its end if no start is left."""
        firings = list(islice(item.upcoming(self.readings.locale), 2))
        return next((it.at for it in sorted(firings, key=lambda it: it.is_end)), None)

    def next_end(self, item: Schedule) -> datetime | None:
        locale = self.readings.locale
        if (firing := next(item.upcoming(locale), None)) is None:
            return None
        return firing.at if firing.is_end else item.task.end_of(firing, locale)

    def ends_with(self, item: Schedule) -> tuple[str, ...]:
        """The actions that are to come, if it runs once and only its end is left."""
        if revising.is_a_running_timer(item):
            return tuple(it.action for it in item.task.steps)
        is_under_way = item.task.timing.once and item.end_is_due
        second = item.task.second_half(self.readings.house) if is_under_way else None
        return tuple(it.action for it in second.steps) if second else ()

    def outlook(self, item: Schedule) -> str:
        if (due := self.next_firing(item)) is None:
            return "" if item.paused and not item.until else "It will not run."
        if item.waiting_for and item.waiting_for in (due, self.next_end(item)):
            return "It is waiting for a device that is out of reach."
        said = [f"It skips {wording.dates(item.skips)}."] if item.skips else []
        if end := item.awaited_end(self.readings.locale):
            said.append(f"It ends {self.readings.locale.soon(end.at, self.clock.now())}.")
        if not item.task.timing.once:
            said.append(f"Next: {self.readings.locale.soon(due, self.clock.now())}.")
        if not (item.task.timing.once and item.end_is_due):
            said.append(self.preheat.explained(item.task, due))
        return " ".join(said).strip()

    def aftermath(self, item: Schedule) -> str:
        if item.guards and (item.paused or not item.live):
            return f"So I won't {self.does(item.task)}."
        said = [self._end_called_off(item)]
        if item.live:
            said += [super().aftermath(item), *self.clashes(item, item.author.person)]
        return " ".join(filter(None, said))

    def _end_called_off(self, item: Schedule) -> str:
        """Pausing, skipping or removing one that is under way leaves its devices as they are."""
        locale = self.readings.locale
        end = replace(item, paused=False, skips=()).awaited_end(locale)
        if end is None or (item.live and not item.is_excused(end, locale)):
            return ""
        undone = self.does(item.task.half(end, self.readings.house))
        return f"So I won't {undone} at {locale.time(end.at)}."

    def fault(self, item: Schedule) -> str:
        house, today = self.readings.house, self.readings.locale.date(self.clock.now())
        if item.task.scene and item.task.scene not in house.scenes:
            return f"the scene “{item.task.scene}” is no longer in the house file"
        if not all(belongs(house, it, today) for it in item.author.people):
            return f"{item.author.speaker}, who made it, no longer has a place in this house"
        for command in item.task.all_commands(house):
            if (device := house.devices.get(command.device)) and not device.kind.action(
                command.action
            ):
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
        """With the second command of the same sentence, where that keeps days of its own."""
        keys = {it.id for it in items}
        others = (it for it in self.store.live.values() if it.id not in keys)
        return [*items, *(it for it in others if it.follows in keys)]

    async def history(self, item: Schedule, person: str, most: int = 100) -> list[Happening]:
        """With that of its end, from when that was a schedule by itself."""
        found = await super().history(item, person, most)
        if item.end_id:
            found += await super().history(replace(item, id=item.end_id), person, most)
        return sorted(found, key=lambda it: it.at, reverse=True)[:most] if item.end_id else found

    def settled(self, task: Task, old: Schedule | None = None, *, as_given: bool = False) -> Task:
        """The task as `make` would keep it, for wording it beforehand."""
        if old:
            task = revising.revised(old, task)
        if as_given and not task.end:
            return self._tidied(task.by_timer())
        # One that is put back by a timer goes on so, as a timer of its may be running.
        keeps_its_timer = old and old.task.until and task.until and not task.until.once
        return self._tidied(task if keeps_its_timer else task.settled(self.readings.house))

    def make(
        self,
        editor: Editor,
        task: Task,
        name: str | None = None,
        *,
        key: UUID | None = None,
        follows: UUID | None = None,
        as_given: bool = False,
    ) -> Edit | Refusal:
        """Or change the one with this key, whose author the editor then is.

        An end for a start that they have already is given to that schedule. The edit's first thing
        is the schedule. With `as_given`, no other schedule is changed, and a timer ends this one.
        """
        now, asker, house = self.clock.now(), editor.asker, self.readings.house
        old = self.store.live.get(key := key or uuid4())
        task = self.settled(task, old, as_given=as_given)
        twin = None if old else self._with_the_same_start(editor, task)
        if twin and task != twin.task and as_given:
            twin = None
        if twin and task != twin.task and task != task.without_end() and not name:
            old, key, twin = twin, twin.id, None
        if refusal := self.barred(editor, old) if old else self.unfit(asker):
            return refusal
        if old and old.task.brief != task.brief:
            return Refusal("A brief's topic is fixed. Remove it, and ask for another.")
        has_started = bool(old and old.end_is_due and old.task.timing == task.timing)
        if has_started and task.timing.once and not task.end:
            return Refusal("That has started, so only its end is left. Move that, or remove it.")
        remarks = self.validator.vetted(editor, task, now, has_started=has_started)
        if isinstance(remarks, Refusal):
            return remarks
        if old and old.guards and (task.timing.once or now) > now + LONGEST_TIMED:
            return Refusal("A timed command can last from a second to 30 days.", "range")
        if twin and not name:
            return Refusal(f"That is scheduled already, as {self.summary(twin)}", "name")
        called = self._name(asker, name, task, old, key)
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
            follows=follows,
        )
        if old:
            new = revising.carried_over(old, new, house, now, self.readings.locale)
            remarks += self._differences(old, new)
        said = [
            f"{'Changed' if old else 'Scheduled'} {self.summary(new)}",
            *remarks,
            *self.clashes(new, new.author.person),
        ]
        story = f"{asker.speaker}: {' '.join(said)}"
        edit = Edit(" ".join(said)) + self.changed(new, "edited" if old else "made", story)
        return edit + self._last_end(old, new) if old else edit

    def _name(
        self, asker: Asker, wanted: str | None, task: Task, old: Schedule | None, key: UUID
    ) -> str | Refusal:
        """An edit keeps the name, unless Dobby chose it for a device that is no longer in it."""
        house = self.readings.house
        usual = wording.usual_name(house, task, old.made if old else self.clock.now())
        if old and not wanted:
            was_usual = wording.usual_name(house, old.task, old.made)
            is_dobbys_choice = old.name.rstrip(" 0123456789") == was_usual
            if not is_dobbys_choice or old.devices(house) == replace(old, task=task).devices(house):
                return old.name
        return self.name_for(asker, wanted, usual, key)

    def extend(self, editor: Editor, item: Schedule, seconds: float) -> Edit | Refusal:
        """Make it end so much later. If it has no end, as a timer has none, it fires later."""
        if isinstance(task := revising.extended(item.task, seconds), Refusal):
            return task
        return self.make(editor, task, key=item.id)

    def make_together(
        self, editor: Editor, tasks: Sequence[Task], name: str | None
    ) -> Edit | Refusal:
        """One schedule, unless a second task keeps days of its own. That is then linked to it."""
        house, locale = self.readings.house, self.readings.locale
        if tasks[1:] and (whole := pairs.joined_task(tasks[0], tasks[1], house, locale)):
            tasks = [whole]
        edit = self.make(editor, tasks[0], name)
        if isinstance(edit, Refusal) or not tasks[1:]:
            return edit
        first = edit.documents[0][1]
        other = self.make(editor, tasks[1], f"{first.name[:52]} (then)", follows=first.id)
        return edit + other if isinstance(other, Edit) else other

    def join_pairs(self) -> None:
        """Make one schedule of each start and end that an earlier version stored as two."""
        house, locale = self.readings.house, self.readings.locale
        for second in list(self.store.live.values()):
            first = self.store.live.get(second.follows) if second.follows else None
            if not (first and self.store.is_settled(first.id) and self.store.is_settled(second.id)):
                continue
            if whole := pairs.joined(first, second, house, locale):
                story = f"{quoted(second)} became the end of {quoted(first)}."
                edit = self.changed(replace(second, live=False))
                (edit + self.changed(whole, "joined", story)).enqueue(self.record)

    async def whole_of(self, key: UUID) -> Schedule | None:
        """The schedule whose end once had this id."""
        half = await self.store.find(key)
        whole = await self.store.find(half.follows) if half and half.follows else None
        return whole if whole and whole.end_id == key else None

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
            if firing.is_end and not days and not item.task.timing.once:
                continue  # "Skip the next" leaves the run that is under way to end.
            if (not days or firing.day in days) and firing.day not in found:
                found.append(firing.day)
            if not days or firing.day >= max(days):
                break
        return found

    def _with_the_same_start(self, editor: Editor, task: Task) -> Schedule | None:
        """One of the editor's own. An exact match comes before one with another end."""
        alike = [
            it
            for it in self.store.live.values()
            if it.author == editor.asker and it.task.without_end() == task.without_end()
        ]
        return min(alike, key=lambda it: it.task != task, default=None)

    def _differences(self, old: Schedule, new: Schedule) -> list[str]:
        """What a change leaves behind, which its description does not show."""
        remarks = []
        if old.task.timing.days and old.task.timing.days != new.task.timing.days:
            remarks.append(f"Until now it ran {days_in_words(old.task.timing.days)}.")
        if old.task.end and old.task.end.steps and not (new.task.end and new.task.end.steps):
            remarks.append(f"Until now it was to {self.does(old.task)}.")
        if old.owed and not new.owed:
            remarks.append("What its last firing had yet to reach is left as it is.")
        return remarks

    def _last_end(self, old: Schedule, new: Schedule) -> Edit:
        """A one-off end for whatever the run under way has started, and `new` would leave on."""
        now, locale = self.clock.now(), self.readings.locale
        if not (task := revising.left_running(old, new, self.readings.house, locale)):
            return Edit()
        key, stem = uuid4(), f"{old.name[:46]} (end)"
        name = self.name_for(old.author, None, stem, key)
        last = Schedule(
            id=key,
            name=stem if isinstance(name, Refusal) else name,
            author=old.author,
            made=now,
            task=task,
            by_hand=old.by_hand,
            cursor=now,
        )
        text = f"I'll still {self.does(task)} {task.timing.in_words(locale, now)}."
        return Edit(text) + self.changed(last, "made", text)

    def _tidied(self, task: Task) -> Task:
        """Only a temperature takes time to reach, so for anything else "by" is "at"."""
        house, scale = self.readings.house, self.readings.locale.scale
        steps = tuple(with_unit(self._answered(it), house, scale) for it in task.steps)
        goals = [goal_of(it, self.readings) for it in task.commands(house)]
        if task.end and task.end.steps and (second := task.second_half(house)):
            second = self._tidied(second)
            task = replace(task, end=replace(task.end, steps=second.steps, ahead=second.ahead))
        return replace(task, steps=steps, ahead=task.ahead and bool(steps) and all(goals))

    def _answered(self, command: Command) -> Command:
        """With the answer to any question that its device could ask when the time comes."""
        house, answers = self.readings.house, []
        for key in house.members(command.device):
            device, report = house.devices.get(key), self.readings[key].report
            if device and report and (action := device.kind.action(command.action)):
                answers.append(action.settle(report, command.arguments))
        agreed = answers[0] if answers and all(it == answers[0] for it in answers) else {}
        return replace(command, arguments={**command.arguments, **agreed})

    def clashing(self, items: Sequence[Schedule]) -> set[UUID]:
        """For a whole list, so only those with one device and one time of day are compared."""
        alike: dict[tuple[str, str], list[Schedule]] = defaultdict(list)
        for item in items:
            for due in filter(None, {self.next_firing(item), self.next_end(item)}):
                for key in item.devices(self.readings.house):
                    alike[key, self.readings.locale.time(due)].append(item)
        return {
            item.id
            for group in alike.values()
            for item in group[:_MOST_COMPARED]
            if any(clashes(item, group[:_MOST_COMPARED], self.readings, self.validator))
        }

    def clashes(self, new: Schedule, person: str) -> list[str]:
        others = clashes(new, self.store.live.values(), self.readings, self.validator)
        seen = ((it, half) for it, half in others if self.sees(person, it))
        return [
            f"It clashes with {quoted(it)}, which is to {self.does(half)} at the same time."
            for it, half in islice(seen, _MOST_CLASHES)
        ]
