"""The watches in force: starting one, changing it, and saying what it looks for."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from dobby.house.visibility import adults_who_see
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import KindWording, StandingService, quoted, signed
from dobby.standing.state_check import Check
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.periods import Period
from dobby.values.requests import Asker
from dobby.watches import cycles, wording
from dobby.watches.any_device import for_device
from dobby.watches.backtest import LOOKS_BACK, Backtest, backtest, series_of
from dobby.watches.condition import Condition
from dobby.watches.validation import unsound
from dobby.watches.watch import Breach, Member, Watch, WatchTerms
from dobby.watches.watch_state import Event, WatchState
from dobby.watches.worries import is_a_danger, low_battery, worry_about
from dobby.wording import NOTHING, Message, one_of, say, say_plural, sentences

MOST_AT_ONCE = 20
MOST_OF_ANY_DEVICE = 10  # For one person. Each of these is shown every reading.
_BY_A_PERSON = Refusal(
    say("Only a person can silence a watch, and this is an agent's token."), "role"
)


class Watches(StandingService[Watch]):
    """The watches in force."""

    noun = "watch"
    wording = KindWording(
        counted=lambda count: say_plural("{count} watch", "{count} watches", count),
        read_only=say("This token is read-only, so it cannot change a watch."),
        none_to_change=say("There is no watch to change."),
        name_taken=lambda name: say(
            "There is a watch called “{name}” already. Choose another name, or change that one.",
            name=name,
        ),
        cannot_work=lambda name, fault: say(
            "The watch {name} needs changing or removing: {fault}.", name=name, fault=fault
        ),
    )

    def __init__(self, readings: Readings, record: Record, clock: Clock) -> None:
        super().__init__(DocumentStore(record, "watches", Watch), readings, record, clock)
        # `Breaches` sets this. It acknowledges breaches that their watch will never clear.
        self.answer_breaches: Callable[[Asker, Sequence[UUID]], Edit] = lambda _asker, _ids: Edit()

    def description(self, item: Watch) -> Message:
        return self.worded(item.terms)

    def worded(self, *terms: WatchTerms) -> Message:
        """What these watches do, as one clause."""
        return wording.what_they_do(terms, self._readings)

    def outlook(self, item: Watch) -> Message:
        now = self._clock.now()
        if item.trouble or item.is_paused(now):
            return NOTHING
        return wording.outlook(item, self._readings, now)

    def changed(
        self, item: Watch, what: str = "", account: Message = NOTHING, *, line: Message = NOTHING
    ) -> Edit:
        """If the item is a watch of any device as it stands for one, the whole is stored."""
        edit, device = super().changed(item, what, account, line=line), item.condition.device
        if device not in item.members:
            return edit
        whole, member = (
            self.store.live[item.id],
            Member(item.condition, item.watch_state, item.breach),
        )
        whole = replace(whole, members=whole.members | {device: member}, live=item.live)
        return replace(edit, documents=((self.store, whole),))

    def that_raised(self, breach: Breach) -> Watch | None:
        """The watch as it stands for the breach's device, if this is still its latest breach."""
        watch = self.store.live.get(breach.watch)
        return own if watch and (own := watch.of(breach.device)).breach == breach.id else None

    def seeing_now(self, condition: Condition, watch_state: WatchState) -> WatchState:
        """The state after the readings as they stand."""
        readings = self._readings
        counts = condition.proviso.holds(readings) if condition.proviso else True
        value = condition.value_in(readings[condition.device])
        return watch_state.seeing(condition, value, self._clock.now(), counts=counts)

    def with_members(self, watch: Watch, devices: Iterable[str]) -> Watch:
        """A watch of any device, with each of these taken in or let go as things stand.

        A device is a member only while it meets the condition or has yet to clear, so that the
        stored watch stays small.
        """
        view, members = (
            self._readings.view(watch.author.person, watch.author.named),
            dict(watch.members),
        )
        for key in devices:
            old = members.get(key)
            condition = for_device(watch.condition, key, view, old.condition if old else None)
            is_under_way = old and (old.watch_state.since or old.watch_state.breached)
            if old and old.condition == condition and is_under_way:
                continue
            members.pop(key, None)
            fresh = condition and self.seeing_now(condition, WatchState(armed=self._clock.now()))
            if condition and fresh and fresh.since:
                members[key] = Member(condition, fresh)
        return watch if members == watch.members else replace(watch, members=members)

    def fault(self, item: Watch) -> Message:
        proviso = item.condition.proviso
        for check in (item.condition, *(proviso.checks if proviso else ())):
            device = self._readings.house.devices.get(check.device)
            if device and not (check.is_of_availability or device.kind.field(check.field)):
                return say(
                    "{device} is now a {type}, which has no such reading",
                    device=device.called,
                    type=device.kind.label,
                )
        return super().fault(item)

    def resumed(self, item: Watch) -> Watch:
        if not item.paused:
            return super().resumed(item)
        return self._armed(super().resumed(item))

    def _armed(self, watch: Watch) -> Watch:
        """The watch from now on. What is so already is not news, and is not "the next time"."""
        now = self._clock.now()
        watch = watch.with_each_state(lambda _, state: replace(state, armed=now))
        due = watch.watch_state.due(watch.condition, self._readings.locale)
        is_so = due and due.event is Event.BREACHED and due.at <= now
        if is_so and watch.terms.waits_for_a_change:
            return replace(watch, watch_state=watch.watch_state.after(Event.BREACHED), breach=None)
        return watch

    async def backtest(self, terms: WatchTerms) -> Backtest:
        """What a watch on these terms would have done in the last 30 days."""
        condition, period = terms.condition, self._looked_back_on()
        if condition.is_of_any_device or (condition.at and condition.at.day):
            return Backtest(0, 0, 0, WatchState(armed=period.end))
        return await backtest(terms, period, self._readings, self._record)

    async def fitted(self, terms: WatchTerms) -> WatchTerms:
        """The terms, with what marks the end of a machine's cycle learnt from the record."""
        condition, period = terms.condition, self._looked_back_on()
        if condition.check is not Check.FINISHED or (condition.number and condition.lasts):
            return terms
        series = await series_of(condition, period, self._readings, self._record)
        condition = await asyncio.to_thread(cycles.fitted, condition, series, period.end)
        return replace(terms, condition=condition)

    def _looked_back_on(self) -> Period:
        now = self._clock.now()
        return Period(now - LOOKS_BACK, now)

    def vetted(self, editor: Editor, wanted: Sequence[WatchTerms]) -> list[WatchTerms] | Refusal:
        """The terms with their names settled, or why they cannot be watched."""
        if len(wanted) > MOST_AT_ONCE:
            return Refusal(
                say(
                    "That is more than {most} devices. Ask for fewer at a time.", most=MOST_AT_ONCE
                ),
                "range",
            )
        named, asker = list[WatchTerms](), editor.asker
        for terms in wanted:
            old = self.store.live.get(terms.id)
            barred = self.barred(editor, old) if old else self.unfit(asker)
            if refusal := barred or unsound(terms, asker, self._readings, self._clock.now()):
                return refusal
            if terms.condition.is_of_any_device and self._has_enough_of_any_device(asker, terms):
                reason = say(
                    "One person can have {most} watches of any device. Remove one first.",
                    most=MOST_OF_ANY_DEVICE,
                )
                return Refusal(reason, "range")
            stem = self.as_a_name(asker, wording.usual_name(terms.condition, self._readings.house))
            called = self.name_for(
                asker, terms.name, stem, terms.id, (it.name or "" for it in named)
            )
            if isinstance(called, Refusal):
                return called
            named.append(replace(terms, name=called))
        return named

    def _has_enough_of_any_device(self, asker: Asker, terms: WatchTerms) -> bool:
        own = (it for it in self.store.live.values() if it.author.person == asker.person)
        others = (it for it in own if it.condition.is_of_any_device and it.id != terms.id)
        return len(list(others)) >= MOST_OF_ANY_DEVICE

    def caveats(self, terms: WatchTerms) -> Message:
        """How it will be told, and who will not hear it, or not at once."""
        house, said = self._readings.house, []
        people = [house.people[key] for key in terms.tell]
        if without_a_phone := [person.name for person in people if not person.notify]:
            said.append(
                say(
                    "The house file names no phone for {people}, so they will see it only here.",
                    people=one_of(without_a_phone),
                )
            )
        if terms.news:
            said.append(say("It is plain news, with nothing to acknowledge."))
        if not terms.urgent and any(
            person.notify and (person.quiet_hours or house.quiet_hours) for person in people
        ):
            said.append(say("In quiet hours, phones wait."))
        return sentences(*said)

    async def start(self, editor: Editor, wanted: Sequence[WatchTerms]) -> Edit | Refusal:
        """Start watches, or change those with these ids. An interval that has begun counts."""
        if isinstance(early := self.vetted(editor, wanted), Refusal):
            return early
        wanted = [await self.fitted(it) for it in wanted]
        backtests = [await self.backtest(it) for it in wanted]
        if isinstance(named := self.vetted(editor, wanted), Refusal):
            return named
        edits = (self._started(editor, *pair) for pair in zip(named, backtests, strict=True))
        return sum(edits, Edit())

    def _started(self, editor: Editor, terms: WatchTerms, backtest: Backtest) -> Edit:
        now, old, condition = self._clock.now(), self.store.live.get(terms.id), terms.condition
        watch_state = replace(
            backtest.watch_state, armed=now, breached=False, clear_since=None, said_blind=False
        )
        if not condition.is_of_any_device:
            watch_state = self.seeing_now(condition, watch_state)
        watch = Watch(
            id=terms.id,
            name=terms.name or "",
            author=editor.asker,
            made=now,
            condition=condition,
            tell=terms.tell,
            urgent=terms.urgent,
            news=terms.news,
            watch_state=watch_state,
        )
        watch = self._armed(watch)
        if old:
            watch = replace(watch, made=old.made, paused=old.paused, until=old.until)
        if old and (old.condition, old.news) == (condition, terms.news):
            watch = replace(
                watch, watch_state=old.watch_state, breach=old.breach, members=old.members
            )
        elif old and self._is_still_in_breach(old, replace(watch, watch_state=watch_state)):
            watch = replace(watch, watch_state=watch_state.after(Event.BREACHED), breach=old.breach)
        if condition.is_of_any_device:
            watch = self.with_members(watch, self._readings.house.devices)
        parts = {"name": quoted(watch), "description": self.description(watch)}
        if old:
            done = say("Changed {name}: {description}.", **parts)
        else:
            done = say("Started {name}: {description}.", **parts)
        text = sentences(done, self.status(watch))
        edit = Edit(text) + self.changed(
            watch, "edited" if old else "made", signed(editor.asker, text)
        )
        return edit + self._close_breaches(editor, old, watch) if old else edit

    def _is_still_in_breach(self, old: Watch, new: Watch) -> bool:
        """Whether the changed watch would raise the same breach again."""
        was, now = old.condition, new.condition
        if not old.watch_state.breached or (was.device, was.field) != (now.device, now.field):
            return False
        if old.news or new.news:
            return False
        due = new.watch_state.due(now, self._readings.locale)
        is_due = bool(due and due.event is Event.BREACHED and due.at <= self._clock.now())
        return is_due and was.check is now.check

    def _close_breaches(self, editor: Editor, old: Watch, new: Watch | None = None) -> Edit:
        """Acknowledge the breaches that a change or a removal leaves with nothing to clear them."""
        kept = {it.breach for it in new.of_each_device()} if new else set()
        still_open = (it.breach for it in old.of_each_device() if it.watch_state.breached)
        return self.answer_breaches(
            editor.asker, [it for it in still_open if it and it not in kept]
        )

    def suggested(self, person: str) -> list[WatchTerms]:
        """The watches that devices' types suggest, such as for a leak, and nobody has made yet.

        Each tells every adult who can see its device.
        """
        view, house = self._readings.view(person), self._readings.house
        conditions = [watch.condition for watch in self.store.live.values()]
        of_any_device = {it.field for it in conditions if it.is_of_any_device}
        watched = {(it.device, it.field, it.check, it.values) for it in conditions}
        found = []
        for key, device in view.house.devices.items():
            for condition in filter(None, (worry_about(key, view), low_battery(key, view))):
                is_watched = (key, condition.field, condition.check, condition.values) in watched
                if not is_watched and condition.field not in of_any_device:
                    tell, urgent = adults_who_see(house, device), is_a_danger(condition, view)
                    found.append(WatchTerms(condition=condition, tell=tuple(tell), urgent=urgent))
        return found

    def twin_of(self, person: str, terms: WatchTerms) -> Watch | None:
        """Another watch with the same terms, among those that this person sees."""
        twins = (it for it in self.seen_by(person) if it.terms.does_the_same_as(terms))
        return next((it for it in twins if it.id != terms.id), None)

    def pause(
        self, editor: Editor, items: Sequence[Watch], until: datetime | None
    ) -> Edit | Refusal:
        return _BY_A_PERSON if editor.asker.agent else super().pause(editor, items, until)

    def remove(self, editor: Editor, items: Sequence[Watch]) -> Edit | Refusal:
        edit = _BY_A_PERSON if editor.asker.agent else super().remove(editor, items)
        if isinstance(edit, Refusal):
            return edit
        return sum((self._close_breaches(editor, removed) for _, removed in edit.documents), edit)
