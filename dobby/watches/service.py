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
from dobby.standing.service import StandingService
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.periods import Period
from dobby.values.requests import Asker
from dobby.values.text import capital, listing
from dobby.watches.condition import Check, Condition
from dobby.watches.watch import Watch, WatchTerms
from dobby.watches.watch_state import Backtest, Event, WatchState, replayed
from dobby.watches.worries import is_a_danger, worry_about
from dobby.wording import duration

LOOKS_BACK = timedelta(days=30)
MOST_AT_ONCE = 20
_BY_A_PERSON = Refusal("Only a person can silence a watch, and this is an agent's token.", "role")


class Watches(StandingService[Watch]):
    noun = "watch"

    def __init__(self, readings: Readings, record: Record, clock: Clock) -> None:
        super().__init__(DocumentStore(record, "watches", Watch), readings, record, clock)
        # Set by whoever keeps the breaches. It answers one that its watch can no longer clear.
        self.answer_breach: Callable[[Asker, UUID], Edit] = lambda _asker, _breach: Edit()

    def description(self, item: Watch) -> str:
        return self.worded(item.terms)

    def worded(self, *terms: WatchTerms) -> str:
        """Those that are agreed together tell the same people."""
        house, first = self.readings.house, terms[0]
        who = listing(house.people[it].name for it in first.tell if it in house.people)
        conditions = listing(
            (it.condition.in_words(house, self.readings.locale) for it in terms), "or"
        )
        return (
            f"tell {who or 'the thread'} when {conditions}{', even in quiet hours' * first.urgent}"
        )

    def outlook(self, item: Watch) -> str:
        watch_state, now, locale = item.watch_state, self.clock.now(), self.readings.locale
        if item.trouble or item.is_paused(now):
            return ""
        if watch_state.blind_since:
            return f"It cannot see: {self.why_blind(item.condition)}."
        if watch_state.breached:
            return "It is in breach."
        due = watch_state.due(item.condition, locale)
        if due and due.at <= now:
            return "That is so already."
        return f"As things stand, it breaches {locale.soon(due.at, now)}." if due else ""

    def why_blind(self, condition: Condition) -> str:
        reading = self.readings[condition.device]
        if reading.unknown:
            return reading.unknown.why()
        if reading.assumed:
            return "its state is only assumed"
        unit = f" in {condition.unit}" * bool(condition.unit)
        return f"it reports no {condition.field.replace('_', ' ')}{unit}"

    def fault(self, item: Watch) -> str:
        device = self.readings.house.devices.get(item.condition.device)
        if device and not device.kind.field(item.condition.field):
            return f"{device.called} is now a {device.kind.label}, which has no such reading"
        return super().fault(item)

    def resumed(self, item: Watch) -> Watch:
        watch_state = (
            replace(item.watch_state, armed=self.clock.now()) if item.paused else item.watch_state
        )
        return replace(super().resumed(item), watch_state=watch_state)

    async def hindsight(self, condition: Condition) -> Backtest:
        now = self.clock.now()
        period = Period(now - LOOKS_BACK, now)
        await self.record.flush()
        field = condition.stamp_in(self.readings[condition.device]) or condition.field
        unit = condition.unit if condition.is_a_threshold else None
        series = await history.series(
            self.record.queries, condition.device, field, period, unit=unit
        )
        if condition.is_a_threshold:
            series = [(at, None if isinstance(it, str) else it) for at, it in series]
        return await asyncio.to_thread(replayed, condition, series, *period, self.readings.locale)

    def vetted(self, editor: Editor, wanted: Sequence[WatchTerms]) -> list[WatchTerms] | Refusal:
        """With their names settled."""
        if len(wanted) > MOST_AT_ONCE:
            return Refusal(
                f"That is more than {MOST_AT_ONCE} devices. Ask for fewer at a time.", "range"
            )
        named, asker = list[WatchTerms](), editor.asker
        for terms in wanted:
            old, house = self.store.live.get(terms.id), self.readings.house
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

    def caveats(self, terms: WatchTerms) -> str:
        """Who will not hear of it, or not at once."""
        house, said = self.readings.house, []
        told = [house.people[it] for it in terms.tell]
        if silent := [it.name for it in told if not it.notify]:
            said.append(
                f"The house file names no phone for {listing(silent, 'or')}, so they will see it"
                " only here."
            )
        if not terms.urgent and any(
            it.notify and (it.quiet_hours or house.quiet_hours) for it in told
        ):
            said.append("In quiet hours, phones wait.")
        return " ".join(said)

    async def start(self, editor: Editor, wanted: Sequence[WatchTerms]) -> Edit | Refusal:
        """Or change those that have these ids. An interval that has begun already counts."""
        if isinstance(early := self.vetted(editor, wanted), Refusal):
            return early
        pasts = [await self.hindsight(it.condition) for it in wanted]
        if isinstance(named := self.vetted(editor, wanted), Refusal):
            return named
        edits = (self._started(editor, *pair) for pair in zip(named, pasts, strict=True))
        return sum(edits, Edit())

    def _started(self, editor: Editor, terms: WatchTerms, past: Backtest) -> Edit:
        now, old, condition = self.clock.now(), self.store.live.get(terms.id), terms.condition
        watch_state = WatchState(
            armed=now,
            since=past.watch_state.since,
            unseen=past.watch_state.unseen,
            blind_since=past.watch_state.blind_since,
            value=past.watch_state.value,
            momentary=past.watch_state.momentary,
        ).seeing(condition, condition.value_in(self.readings[condition.device]), now)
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
        text = f"{'Changed' if old else 'Started'} {self.summary(watch)}"
        edit = Edit(text) + self.changed(
            watch, "edited" if old else "made", f"{editor.asker.speaker}: {text}"
        )
        return edit + self._let_go(editor, old) if old and old.breach != watch.breach else edit

    def _is_still_in_breach(self, old: Watch, new: Watch) -> bool:
        """Whether the changed watch would raise the breach that stands already."""
        was, now = old.condition, new.condition
        if not old.watch_state.breached or (was.device, was.field) != (now.device, now.field):
            return False
        due = new.watch_state.due(now, self.readings.locale)
        is_due = bool(due and due.event is Event.BREACHED and due.at <= self.clock.now())
        return is_due and was.check is now.check

    def _let_go(self, editor: Editor, old: Watch) -> Edit:
        """Nothing would ever clear the breach of a watch that is changed or removed."""
        is_open = old.watch_state.breached
        return self.answer_breach(editor.asker, old.breach) if is_open and old.breach else Edit()

    def suggested(self, person: str) -> list[WatchTerms]:
        """The watches that devices' types suggest, such as for a leak, and nobody has made yet.

        Each tells every adult who can see its device.
        """
        view, house = self.readings.view(person), self.readings.house
        conditions = (watch.condition for watch in self.store.live.values())
        watched = {(it.device, it.check, it.values) for it in conditions}
        found = []
        for key, device in view.house.devices.items():
            condition = worry_about(key, view)
            if condition and (key, condition.check, condition.values) not in watched:
                tell = tuple(adults_who_see(house, device))
                found.append(
                    WatchTerms(condition=condition, tell=tell, urgent=is_a_danger(condition, view))
                )
        return found

    def twin_of(self, person: str, terms: WatchTerms) -> Watch | None:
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
        return sum((self._let_go(editor, removed) for _, removed in edit.documents), edit)

    def _unsound(self, editor: Editor, terms: WatchTerms) -> Refusal | None:
        house, condition = self.readings.house, terms.condition
        device = house.devices.get(condition.device)
        if device is None or not all(sees(house, it, device) for it in editor.asker.people):
            return Refusal(
                "That device is not in the house file, or is not one of yours.", "no_device"
            )
        for person in terms.tell:
            if person not in house.people or not sees(house, person, device):
                name = house.people[person].name if person in house.people else f"“{person[:60]}”"
                return Refusal(
                    f"{name} cannot see {device.called}, so cannot be told of it.", "range"
                )
        if self.readings[condition.device].assumed:
            return Refusal(
                f"{capital(device.called)} cannot report its state, so there is nothing to watch."
            )
        if not 0 <= condition.lasts <= LOOKS_BACK.total_seconds():
            return Refusal("A watch can wait for up to 30 days.", "range")
        is_a_moment = condition.stamp_in(self.readings[condition.device])
        if is_a_moment and condition.check is Check.IS and condition.lasts:
            return Refusal(
                f"{capital(device.called)} reports only moments, so leave out the length of time.",
                "range",
            )
        if condition.check is Check.UNCHANGED and condition.lasts < 1:
            return Refusal("Say for how long, such as “for 12 hours”.", "range")
        spells = (
            condition.hours.periods(self.clock.now(), self.readings.locale)
            if condition.hours
            else []
        )
        if spells and condition.lasts > max(it.seconds for it in spells):
            why = (
                f"{capital(duration(condition.lasts))} does not fit "
                f"{condition.hours.in_words(self.readings.locale)}, so"
                " it could never fire."
            )
            return Refusal(why, "range")
        return None
