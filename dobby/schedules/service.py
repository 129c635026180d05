"""The schedules in force: making one, changing it, and saying what is to come of it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import islice
from uuid import UUID, uuid4

from dobby.house.visibility import belongs
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.record.entries import Happening
from dobby.record.writer import Record
from dobby.schedules import pairs, revising, wording
from dobby.schedules.clashes import clashes
from dobby.schedules.preheat import Preheat
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.settling import settled_task
from dobby.schedules.validation import LONGEST_TIMED, WRONG_LENGTH, TaskValidator
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import KindWording, StandingService, quoted, signed
from dobby.values.audience import EVERYONE, Audience
from dobby.values.clock import Clock
from dobby.values.decisions import Instruction, Refusal
from dobby.values.locale import short_date
from dobby.values.requests import Asker, Command
from dobby.values.signals import Signal
from dobby.wording import NOTHING, Message, one_of, say, say_plural, sentences, speaker_label

_MOST_CLASHES = 3
_MOST_COMPARED = 20


class Schedules(StandingService[Schedule]):
    """The schedules in force, timers among them."""

    noun = "schedule"
    wording = KindWording(
        counted=lambda count: say_plural("{count} schedule", "{count} schedules", count),
        read_only=say("This token is read-only, so it cannot change a schedule."),
        none_to_change=say("There is no schedule to change."),
        name_taken=lambda name: say(
            "There is a schedule called “{name}” already. Choose another name, or change that one.",
            name=name,
        ),
        cannot_work=lambda name, fault: say(
            "The schedule {name} needs changing or removing: {fault}.", name=name, fault=fault
        ),
    )

    def __init__(
        self,
        *,
        store: DocumentStore[Schedule],
        validator: TaskValidator,
        preheat: Preheat,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        super().__init__(store, readings, record, clock)
        self._validator = validator
        self._preheat = preheat
        self.brief_due: Signal[Schedule] = Signal()

    def audience(self, item: Schedule) -> Audience:
        if not item.task.brief:
            return EVERYONE
        servers = self._readings.house.researchers(item.author.people)
        return (
            self._readings.house.users_of(servers)
            if servers
            else Audience.only([item.author.person])
        )

    def asks(self, commands: Sequence[Command]) -> Message:
        return wording.asks(self._readings.house, commands)

    def does(self, task: Task) -> Message:
        return wording.does(self._readings.house, task, self._readings.locale)

    def worded(self, task: Task) -> Message:
        return wording.worded(self._readings.house, task, self._readings.locale, self._clock.now())

    def description(self, item: Schedule) -> Message:
        return self.worded(item.task)

    async def study(self, task: Task) -> None:
        """Read what the record knows of the task's rooms. Call it before `make` or `status`."""
        await self._preheat.study(task)

    def rehearsed(self, editor: Editor, commands: Sequence[Command]) -> list[Instruction | Refusal]:
        """What would come of each command if the editor gave it now."""
        return self._validator.rehearsed(editor, commands)

    def next_firing(self, item: Schedule) -> datetime | None:
        """Its next start, or its end if no start is left."""
        firings = list(islice(item.upcoming(self._readings.locale), 2))
        return next((it.at for it in sorted(firings, key=lambda it: it.is_end)), None)

    def next_end(self, item: Schedule) -> datetime | None:
        locale = self._readings.locale
        if (firing := next(item.upcoming(locale), None)) is None:
            return None
        return firing.at if firing.is_end else item.task.end_of(firing, locale)

    def ends_with(self, item: Schedule) -> tuple[str, ...]:
        """The actions that are to come, if it runs once and only its end is left."""
        if revising.is_a_running_timer(item):
            return tuple(it.action for it in item.task.steps)
        is_under_way = item.task.timing.once and item.end_is_due
        second = item.task.second_half(self._readings.house) if is_under_way else None
        return tuple(it.action for it in second.steps) if second else ()

    def outlook(self, item: Schedule) -> Message:
        if (due := self.next_firing(item)) is None:
            return NOTHING if item.paused and not item.until else say("It will not run.")
        if item.waiting_for and item.waiting_for in (due, self.next_end(item)):
            return say("It is waiting for a device that is out of reach.")
        now, locale = self._clock.now(), self._readings.locale
        said = [say("It skips {dates}.", dates=wording.dates(item.skips))] if item.skips else []
        if item.away and now < item.away.start:
            said.append(say("It will be on hold while everybody is away."))
        elif item.away and now < item.away.end:
            until = locale.until(item.away.end, now)
            said.append(say("It is on hold while everybody is away, until {when}.", when=until))
        if end := item.awaited_end(locale):
            said.append(say("It ends {when}.", when=locale.soon(end.at, now)))
        if not item.task.timing.once:
            said.append(say("Next: {when}.", when=locale.soon(due, now)))
        if not (item.task.timing.once and item.end_is_due):
            said.append(self._preheat.explained(item.task, due))
        return sentences(*said)

    def consequences(self, item: Schedule) -> Message:
        if item.guards and (item.paused or not item.live):
            return say("So I won't {action}.", action=self.does(item.task))
        said = [self._end_called_off(item)]
        if item.live:
            said += [self.outlook(item), *self.clashes(item, item.author.person)]
        return sentences(*said)

    def _end_called_off(self, item: Schedule) -> Message:
        """That a run under way will not be ended, if it has been paused, skipped or removed."""
        locale = self._readings.locale
        end = replace(item, paused=False, skips=()).awaited_end(locale)
        if end is None or (item.live and not item.is_excused(end, locale)):
            return NOTHING
        action = self.does(item.task.half(end, self._readings.house))
        return say("So I won't {action} at {time}.", action=action, time=locale.time(end.at))

    def fault(self, item: Schedule) -> Message:
        house, today = self._readings.house, self._readings.locale.date(self._clock.now())
        if item.task.scene and item.task.scene not in house.scenes:
            return say("the scene “{scene}” is no longer in the house file", scene=item.task.scene)
        if not all(belongs(house, person, today) for person in item.author.people):
            return say(
                "{author}, who made it, no longer has a place in this house",
                author=speaker_label(item.author.speaker),
            )
        for command in item.task.all_commands(house):
            device = house.devices.get(command.device)
            if device and not device.kind.action(command.action):
                return say(
                    "{device} is a {type}, which cannot do that",
                    device=device.called,
                    type=device.kind.label,
                )
        return super().fault(item)

    def sees(self, person: str, item: Schedule) -> bool:
        """A scene's name gives away none of its devices."""
        is_their_scene = bool(item.task.scene) and item.author.person == person
        return is_their_scene or super().sees(person, item)

    def barred(self, editor: Editor, item: Schedule) -> Refusal | None:
        """Words that cannot switch a heater off cannot call off its switching off either."""
        seen = self._readings.view(editor.asker.person).house.devices
        own = [seen[it] for it in item.commanded(self._readings.house) if it in seen]
        if editor.asker.agent and any(it.destructive for it in own):
            return Refusal(
                say("An agent needs a Proceed to change {name}.", name=quoted(item)), "agent"
            )
        device = next((it for it in own if it.hands_only), None)
        if device and item.by_hand and not editor.by_hand:
            return Refusal(
                say(
                    "{device} is hands-only, so words cannot change {name}."
                    " Use the Schedules page.",
                    device=device.called,
                    name=quoted(item),
                ),
                "hands_only",
            )
        return super().barred(editor, item)

    def resumed(self, item: Schedule) -> Schedule:
        skips = item.skips if item.paused or item.away else ()
        return replace(super().resumed(item), skips=skips, away=None)

    def pause_ended(self, item: Schedule) -> Schedule:
        return replace(self.resumed(item), away=item.away)

    def with_linked(self, items: Sequence[Schedule]) -> list[Schedule]:
        """The items, and each second command of theirs that is a schedule by itself."""
        keys = {it.id for it in items}
        others = (it for it in self.store.live.values() if it.id not in keys)
        return [*items, *(it for it in others if it.follows in keys)]

    async def history(self, item: Schedule, person: str, most: int = 100) -> list[Happening]:
        """The schedule's history, with that of its end if that was once a schedule by itself."""
        found = await super().history(item, person, most)
        if item.end_id:
            found += await super().history(replace(item, id=item.end_id), person, most)
        return sorted(found, key=lambda it: it.at, reverse=True)[:most] if item.end_id else found

    def settled(self, task: Task, old: Schedule | None = None, *, as_given: bool = False) -> Task:
        """The task as `make` would keep it, for wording it beforehand."""
        return settled_task(task, old, self._readings, as_given=as_given)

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
        """Make a schedule, or change the one with this key, whose author the editor then is.

        If the editor has a schedule with the same start, the task's end is given to that one. With
        `as_given`, no other schedule is changed, and a timer ends this one. The edit's first
        document is the schedule.
        """
        now, asker, house = self._clock.now(), editor.asker, self._readings.house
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
            return Refusal(say("A brief's topic is fixed. Remove it, and ask for another."))
        has_started = bool(old and old.end_is_due and old.task.timing == task.timing)
        if has_started and task.timing.once and not task.end:
            return Refusal(
                say("That has started, so only its end is left. Move that, or remove it.")
            )
        remarks = self._validator.vetted(editor, task, now, has_started=has_started)
        if isinstance(remarks, Refusal):
            return remarks
        if old and old.guards and (task.timing.once or now) > now + LONGEST_TIMED:
            return WRONG_LENGTH
        if twin and not name:
            reason = say(
                "That is scheduled already, as {name}: {description}.",
                name=quoted(twin),
                description=self.description(twin),
            )
            return Refusal(sentences(reason, self.status(twin)), "name")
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
            new = revising.carried_over(old, new, house, now, self._readings.locale)
            remarks += revising.differences(old, new, house, self._readings.locale)
        parts = {"name": quoted(new), "description": self.description(new)}
        if old:
            done = say("Changed {name}: {description}.", **parts)
        else:
            done = say("Scheduled {name}: {description}.", **parts)
        text = sentences(done, self.status(new), *remarks, *self.clashes(new, new.author.person))
        edit = Edit(text) + self.changed(new, "edited" if old else "made", signed(asker, text))
        return edit + self._last_end(old, new) if old else edit

    def _name(
        self, asker: Asker, wanted: str | None, task: Task, old: Schedule | None, key: UUID
    ) -> str | Refusal:
        """An edit keeps the name, unless Dobby chose it for a device that is no longer in it."""
        house = self._readings.house
        made = old.made if old else self._clock.now()
        usual = self.as_a_name(asker, wording.usual_name(house, task, made))
        if old and not wanted:
            was_usual = self.as_a_name(old.author, wording.usual_name(house, old.task, old.made))
            is_dobbys_choice = old.name.rstrip(" 0123456789") == was_usual
            if not is_dobbys_choice or old.commanded(house) == replace(old, task=task).commanded(
                house
            ):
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
        house, locale = self._readings.house, self._readings.locale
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
        house, locale = self._readings.house, self._readings.locale
        for second in list(self.store.live.values()):
            first = self.store.live.get(second.follows) if second.follows else None
            if not (first and self.store.is_settled(first.id) and self.store.is_settled(second.id)):
                continue
            if whole := pairs.joined(first, second, house, locale):
                account = say(
                    "{second} became the end of {first}.",
                    second=quoted(second),
                    first=quoted(first),
                )
                edit = self.changed(replace(second, live=False))
                (edit + self.changed(whole, "joined", account)).enqueue(self._record)

    async def whole_of(self, key: UUID) -> Schedule | None:
        """The schedule whose end once had this id."""
        half = await self.store.find(key)
        whole = await self.store.find(half.follows) if half and half.follows else None
        return whole if whole and whole.end_id == key else None

    def skip(
        self, editor: Editor, items: Sequence[Schedule], days: Sequence[date]
    ) -> Edit | Refusal:
        """Skip these days, or with none given, each schedule's next firing."""

        def skipping(item: Schedule) -> Schedule:
            return replace(item, skips=tuple(sorted({*item.skips, *self.days_due(item, days)})))

        if not (due := [it for it in items if self.days_due(it, days)]):
            return Refusal(_nothing_to_skip(items, days))
        return self._change_each(
            editor,
            due,
            skipping,
            "set to skip",
            lambda names: say("Skipping {names}.", names=names),
        )

    def days_due(self, item: Schedule, days: Sequence[date]) -> list[date]:
        """Those of these days on which it fires. With none given, the day of its next firing."""
        found = []
        for firing in item.upcoming(self._readings.locale):
            if firing.is_end and not days and not item.task.timing.once:
                continue  # "Skip the next" leaves the run that is under way to end.
            if (not days or firing.day in days) and firing.day not in found:
                found.append(firing.day)
            if not days or firing.day >= max(days):
                break
        return found

    def _with_the_same_start(self, editor: Editor, task: Task) -> Schedule | None:
        """A schedule of the editor's that starts alike. One that also ends alike comes first."""
        alike = [
            it
            for it in self.store.live.values()
            if it.author == editor.asker and it.task.without_end() == task.without_end()
        ]
        return min(alike, key=lambda it: it.task != task, default=None)

    def _last_end(self, old: Schedule, new: Schedule) -> Edit:
        """A one-off end for whatever the run under way has started, and `new` would leave on."""
        now, locale = self._clock.now(), self._readings.locale
        if not (task := revising.left_running(old, new, self._readings.house, locale)):
            return Edit()
        key = uuid4()
        stem = self.as_a_name(old.author, wording.end_name(old.name))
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
        text = say(
            "I'll still {action} {when}.",
            action=self.does(task),
            when=task.timing.in_words(locale, now),
        )
        return Edit(text) + self.changed(last, "made", text)

    def clashing(self, items: Sequence[Schedule]) -> set[UUID]:
        """The ids of those that clash. Only those with one device and one time are compared."""
        alike: dict[tuple[str, int, int], list[Schedule]] = defaultdict(list)
        for item in items:
            for due in filter(None, {self.next_firing(item), self.next_end(item)}):
                local = due.astimezone(self._readings.locale.zone)
                for key in item.commanded(self._readings.house):
                    alike[key, local.hour, local.minute].append(item)
        return {
            item.id
            for group in alike.values()
            for item in group[:_MOST_COMPARED]
            if any(clashes(item, group[:_MOST_COMPARED], self._readings, self._validator))
        }

    def clashes(self, new: Schedule, person: str) -> list[Message]:
        others = clashes(new, self.store.live.values(), self._readings, self._validator)
        seen = ((other, half) for other, half in others if self.sees(person, other))
        return [
            say(
                "It clashes with {name}, which is to {action} at the same time.",
                name=quoted(other),
                action=self.does(half),
            )
            for other, half in islice(seen, _MOST_CLASHES)
        ]


def _nothing_to_skip(items: Sequence[Schedule], days: Sequence[date]) -> Message:
    dates = one_of(map(short_date, days))
    if len(items) != 1:
        if days:
            return say("No schedule is due on {dates}, so there is nothing to skip.", dates=dates)
        return say("No schedule is due, so there is nothing to skip.")
    name = quoted(items[0])
    if days:
        return say(
            "{name} is not due on {dates}, so there is nothing to skip.", name=name, dates=dates
        )
    return say("{name} is not due, so there is nothing to skip.", name=name)
