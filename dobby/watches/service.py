"""The watches in force: starting one, changing it, and saying what it looks for."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.house.visibility import adults_who_see, sees
from dobby.readings.latest import Readings
from dobby.record import history
from dobby.record.documents import DocumentStore
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import KindWording, StandingService, in_quotes, quoted, signed
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.periods import Period
from dobby.values.requests import Asker
from dobby.watches.condition import Check, Condition
from dobby.watches.watch import Watch, WatchTerms
from dobby.watches.watch_state import Backtest, Event, WatchState, replayed
from dobby.watches.worries import is_a_danger, low_battery, worry_about
from dobby.wording import NOTHING, Message, all_of, duration, one_of, say, say_plural, sentences

LOOKS_BACK = timedelta(days=30)
MOST_AT_ONCE = 20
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
        # `Breaches` sets this. It acknowledges a breach that its watch will never clear.
        self.answer_breach: Callable[[Asker, UUID], Edit] = lambda _asker, _breach: Edit()

    def description(self, item: Watch) -> Message:
        return self.worded(item.terms)

    def worded(self, *terms: WatchTerms) -> Message:
        """What these watches do, as one clause. They must all tell the same people."""
        house, locale, first = self._readings.house, self._readings.locale, terms[0]
        people = all_of(house.people[key].name for key in first.tell if key in house.people)
        condition = one_of(it.condition.in_words(house, locale) for it in terms)
        if people and first.urgent:
            return say(
                "tell {people} when {condition}, even in quiet hours",
                people=people,
                condition=condition,
            )
        if people:
            return say("tell {people} when {condition}", people=people, condition=condition)
        if first.urgent:
            return say("tell the thread when {condition}, even in quiet hours", condition=condition)
        return say("tell the thread when {condition}", condition=condition)

    def outlook(self, item: Watch) -> Message:
        watch_state, now, locale = item.watch_state, self._clock.now(), self._readings.locale
        if item.trouble or item.is_paused(now):
            return NOTHING
        if watch_state.blind_since:
            return say("It cannot see: {why}.", why=self.why_blind(item.condition))
        if watch_state.breached:
            return say("It is in breach.")
        if (due := watch_state.due(item.condition, locale)) is None:
            return NOTHING
        if due.at <= now:
            return say("That is so already.")
        return say("As things stand, it breaches {when}.", when=locale.soon(due.at, now))

    def why_blind(self, condition: Condition) -> Message:
        """Why the condition cannot be judged, as a clause."""
        reading = self._readings[condition.device]
        if reading.unknown:
            return reading.unknown.why()
        if reading.is_guessed(condition.field):
            return say("its state is only assumed")
        label = condition.declared(self._readings.house).label
        if condition.unit:
            return say("it reports no {reading} in {unit}", reading=label, unit=condition.unit)
        return say("it reports no {reading}", reading=label)

    def fault(self, item: Watch) -> Message:
        device = self._readings.house.devices.get(item.condition.device)
        if device and not device.kind.field(item.condition.field):
            return say(
                "{device} is now a {type}, which has no such reading",
                device=device.called,
                type=device.kind.label,
            )
        return super().fault(item)

    def resumed(self, item: Watch) -> Watch:
        watch_state = (
            replace(item.watch_state, armed=self._clock.now()) if item.paused else item.watch_state
        )
        return replace(super().resumed(item), watch_state=watch_state)

    async def backtest(self, condition: Condition) -> Backtest:
        """What a watch on this condition would have done in the last 30 days."""
        now = self._clock.now()
        period = Period(now - LOOKS_BACK, now)
        await self._record.flush()
        field = condition.stamp_in(self._readings[condition.device]) or condition.field
        unit = condition.unit if condition.is_a_threshold else None
        series = await history.series(
            self._record.queries, condition.device, field, period, unit=unit
        )
        if condition.is_a_threshold:
            series = [(at, None if isinstance(it, str) else it) for at, it in series]
        return await asyncio.to_thread(replayed, condition, series, *period, self._readings.locale)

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
            old, house = self.store.live.get(terms.id), self._readings.house
            barred = self.barred(editor, old) if old else self.unfit(asker)
            if refusal := barred or self._unsound(editor, terms):
                return refusal
            device = house.devices[terms.condition.device]
            called = self.name_for(
                asker, terms.name, f"{device.name} watch", terms.id, (it.name or "" for it in named)
            )
            if isinstance(called, Refusal):
                return called
            named.append(replace(terms, name=called))
        return named

    def caveats(self, terms: WatchTerms) -> Message:
        """Who will not hear of a breach, or not at once."""
        house, said = self._readings.house, []
        people = [house.people[key] for key in terms.tell]
        if without_a_phone := [person.name for person in people if not person.notify]:
            said.append(
                say(
                    "The house file names no phone for {people}, so they will see it only here.",
                    people=one_of(without_a_phone),
                )
            )
        if not terms.urgent and any(
            person.notify and (person.quiet_hours or house.quiet_hours) for person in people
        ):
            said.append(say("In quiet hours, phones wait."))
        return sentences(*said)

    async def start(self, editor: Editor, wanted: Sequence[WatchTerms]) -> Edit | Refusal:
        """Start watches, or change those with these ids. An interval that has begun counts."""
        if isinstance(early := self.vetted(editor, wanted), Refusal):
            return early
        backtests = [await self.backtest(it.condition) for it in wanted]
        if isinstance(named := self.vetted(editor, wanted), Refusal):
            return named
        edits = (self._started(editor, *pair) for pair in zip(named, backtests, strict=True))
        return sum(edits, Edit())

    def _started(self, editor: Editor, terms: WatchTerms, backtest: Backtest) -> Edit:
        now, old, condition = self._clock.now(), self.store.live.get(terms.id), terms.condition
        watch_state = WatchState(
            armed=now,
            since=backtest.watch_state.since,
            unseen=backtest.watch_state.unseen,
            blind_since=backtest.watch_state.blind_since,
            value=backtest.watch_state.value,
            momentary=backtest.watch_state.momentary,
        ).seeing(condition, condition.value_in(self._readings[condition.device]), now)
        watch = Watch(
            id=terms.id,
            name=terms.name or "",
            author=editor.asker,
            made=now,
            condition=condition,
            tell=terms.tell,
            urgent=terms.urgent,
            watch_state=watch_state,
        )
        if old:
            watch = replace(watch, made=old.made, paused=old.paused, until=old.until)
        if old and old.condition == condition:
            watch = replace(watch, watch_state=old.watch_state, breach=old.breach)
        elif old and self._is_still_in_breach(old, watch):
            watch = replace(watch, watch_state=watch_state.after(Event.BREACHED), breach=old.breach)
        parts = {"name": quoted(watch), "description": self.description(watch)}
        if old:
            done = say("Changed {name}: {description}.", **parts)
        else:
            done = say("Started {name}: {description}.", **parts)
        text = sentences(done, self.status(watch))
        edit = Edit(text) + self.changed(
            watch, "edited" if old else "made", signed(editor.asker, text)
        )
        return (
            edit + self._close_breach(editor, old) if old and old.breach != watch.breach else edit
        )

    def _is_still_in_breach(self, old: Watch, new: Watch) -> bool:
        """Whether the changed watch would raise the same breach again."""
        was, now = old.condition, new.condition
        if not old.watch_state.breached or (was.device, was.field) != (now.device, now.field):
            return False
        due = new.watch_state.due(now, self._readings.locale)
        is_due = bool(due and due.event is Event.BREACHED and due.at <= self._clock.now())
        return is_due and was.check is now.check

    def _close_breach(self, editor: Editor, old: Watch) -> Edit:
        """Acknowledge the breach of a watch that is changed or removed, as nothing can clear it."""
        is_open = old.watch_state.breached
        return self.answer_breach(editor.asker, old.breach) if is_open and old.breach else Edit()

    def suggested(self, person: str) -> list[WatchTerms]:
        """The watches that devices' types suggest, such as for a leak, and nobody has made yet.

        Each tells every adult who can see its device.
        """
        view, house = self._readings.view(person), self._readings.house
        conditions = (watch.condition for watch in self.store.live.values())
        watched = {(it.device, it.field, it.check, it.values) for it in conditions}
        found = []
        for key, device in view.house.devices.items():
            for condition in filter(None, (worry_about(key, view), low_battery(key, view))):
                if (key, condition.field, condition.check, condition.values) not in watched:
                    tell, urgent = adults_who_see(house, device), is_a_danger(condition, view)
                    found.append(WatchTerms(condition=condition, tell=tuple(tell), urgent=urgent))
        return found

    def twin_of(self, person: str, terms: WatchTerms) -> Watch | None:
        """Another watch with the same terms, among those that this person sees."""
        same = (terms.condition, terms.tell, terms.urgent)
        twins = (it for it in self.seen_by(person) if (it.condition, it.tell, it.urgent) == same)
        return next((it for it in twins if it.id != terms.id), None)

    def pause(
        self, editor: Editor, items: Sequence[Watch], until: datetime | None
    ) -> Edit | Refusal:
        return _BY_A_PERSON if editor.asker.agent else super().pause(editor, items, until)

    def remove(self, editor: Editor, items: Sequence[Watch]) -> Edit | Refusal:
        edit = _BY_A_PERSON if editor.asker.agent else super().remove(editor, items)
        if isinstance(edit, Refusal):
            return edit
        return sum((self._close_breach(editor, removed) for _, removed in edit.documents), edit)

    def _unsound(self, editor: Editor, terms: WatchTerms) -> Refusal | None:
        house, condition = self._readings.house, terms.condition
        device = house.devices.get(condition.device)
        if device is None or not all(sees(house, it, device) for it in editor.asker.people):
            return Refusal(
                say("That device is not in the house file, or is not one of yours."), "no_device"
            )
        for person in terms.tell:
            if person not in house.people or not sees(house, person, device):
                known = house.people.get(person)
                reason = say(
                    "{person} cannot see {device}, so cannot be told of it.",
                    person=known.name if known else in_quotes(person[:60]),
                    device=device.called,
                )
                return Refusal(reason, "range")
        if self._readings[condition.device].is_guessed(condition.field):
            return Refusal(
                say(
                    "{device} cannot report its state, so there is nothing to watch.",
                    device=device.called,
                )
            )
        if not 0 <= condition.lasts <= LOOKS_BACK.total_seconds():
            return Refusal(say("A watch can wait for up to 30 days."), "range")
        is_a_moment = condition.stamp_in(self._readings[condition.device])
        if is_a_moment and condition.check is Check.IS and condition.lasts:
            return Refusal(
                say(
                    "{device} reports only moments, so leave out the length of time.",
                    device=device.called,
                ),
                "range",
            )
        if condition.check is Check.UNCHANGED and condition.lasts < 1:
            return Refusal(say("Say for how long, such as “for 12 hours”."), "range")
        if hours := condition.hours:
            periods = hours.periods(self._clock.now(), self._readings.locale)
            if periods and condition.lasts > max(period.seconds for period in periods):
                reason = say(
                    "{length} does not fit {hours}, so it could never fire.",
                    length=duration(condition.lasts),
                    hours=hours.in_words(self._readings.locale),
                )
                return Refusal(reason, "range")
        return None
