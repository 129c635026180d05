"""The items of one kind: who sees each, who may change it, and the changes that every kind has."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from typing import Generic, TypeVar
from uuid import UUID

from dobby.house import rights
from dobby.house.visibility import NO_PLACE, belongs
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore, history
from dobby.record.entries import Happening, Line, LineKind
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.standing.items import Editor, Item
from dobby.values.audience import EVERYONE, Audience
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.values.text import capital, counted, folded, listing

Thing = TypeVar("Thing", bound=Item)
LONGEST_NAME, MOST_EACH = 60, 2000
LONGEST_PAUSE = timedelta(days=366)
_MOST_NAMED = 6


def quoted(item: Item) -> str:
    return f"“{item.name}”"


class StandingService(Generic[Thing]):
    noun: str

    def __init__(
        self, store: DocumentStore[Thing], readings: Readings, record: Record, clock: Clock
    ) -> None:
        self.store = store
        self.readings = readings
        self.record = record
        self.clock = clock

    def description(self, item: Thing) -> str:
        """What it does, as a clause."""
        raise NotImplementedError

    def outlook(self, item: Thing) -> str:
        """What is to come of it, as a sentence or none."""
        raise NotImplementedError

    def fault(self, item: Thing) -> str:
        """Why the house file no longer lets it work, as a clause or none."""
        house = self.readings.house
        gone = [f"“{it}”" for it in item.devices(house) if it not in house.devices]
        verb = "are" if gone[1:] else "is"
        return f"{listing(gone)} {verb} no longer in the house file" if gone else ""

    def audience(self, item: Thing) -> Audience:
        """Who may read about it, whatever its devices are."""
        return EVERYONE

    def status(self, item: Thing) -> str:
        now = self.clock.now()
        until = f" until {self.readings.locale.until(item.until, now)}" if item.until else ""
        parts = (
            f"Paused{until}." * item.is_paused(now),
            f"{capital(item.trouble)}." * bool(item.trouble),
            self.outlook(item),
        )
        return " ".join(filter(None, parts))

    def summary(self, item: Thing) -> str:
        return f"{quoted(item)}: {self.description(item)}. {self.status(item)}".strip()

    def named(self, items: Sequence[Thing], most: int) -> str:
        """Or only counted, if there are more than that."""
        return counted(len(items), self.noun) if items[most:] else listing(map(quoted, items))

    def sees(self, person: str, item: Thing) -> bool:
        house, view = self.readings.house, self.readings.view(person)
        # One that has ended may name ids that stand for other devices and people now.
        at = self.clock.now() if item.live else item.made
        is_own, devices = view.reader.was(item.author.person, at), item.devices(house)
        if any(view.reader.hides(it, at) for it in devices):
            return False
        # One whose device has gone is only for those who should mend it.
        is_open = all(it in house.devices for it in devices) or rights.is_an_owner(person, house)
        is_open &= self.audience(item).includes(person)
        return is_own or (is_open and not view.reader.own_only)

    def seen_by(self, person: str) -> list[Thing]:
        return [item for item in self.store.live.values() if self.sees(person, item)]

    async def history(self, item: Thing, person: str, most: int = 100) -> list[Happening]:
        """An item may once have been about a device that this person cannot see."""
        house = self.readings.house
        gone = set(item.devices(house)) - house.devices.keys()
        view = self.readings.view(person)
        seen = gone | view.house.devices.keys()
        return [
            it
            for it in await history(self.record, item.id, most)
            if all(key in seen and not view.reader.hides(key, it.at) for key in it.devices)
        ]

    def barred(self, editor: Editor, item: Thing) -> Refusal | None:
        house, asker = self.readings.house, editor.asker
        if refusal := self.unfit(asker):
            return refusal
        if not rights.may_change_item(asker, item.author, house):
            return Refusal(
                f"{quoted(item)} is {item.author.speaker}'s. Ask them, or an adult.", "role"
            )
        return None

    def unfit(self, asker: Asker) -> Refusal | None:
        today = self.readings.locale.date(self.clock.now())
        if not all(belongs(self.readings.house, it, today) for it in asker.people):
            return NO_PLACE
        if not rights.may_change_things(asker):
            return Refusal(
                f"This token is read-only, so it cannot change a {self.noun}.", "read_only"
            )
        return None

    def name_for(
        self, asker: Asker, wanted: str | None, stem: str, own: UUID, taken: Iterable[str] = ()
    ) -> str | Refusal:
        """`own` is the item that is to have it."""
        others = [it for it in self.store.live.values() if it.id != own]
        if sum(it.author.person == asker.person for it in others) >= MOST_EACH:
            return Refusal(
                f"One person can have {MOST_EACH:,} of these. Remove some first.", "range"
            )
        wanted = " ".join((wanted or "").split())
        if len(wanted) > LONGEST_NAME:
            return Refusal(f"A name can be at most {LONGEST_NAME} characters.", "range")
        first = wanted or stem[: LONGEST_NAME - 5]
        alike = (it for it in others if folded(it.name).startswith(folded(first)))
        # One that they chose must not give away that somebody else has it.
        rivals = (it for it in alike if not wanted or self.sees(asker.person, it))
        used = {*map(folded, taken), *(folded(it.name) for it in rivals)}
        if wanted and folded(wanted) in used:
            return Refusal(
                f"There is a {self.noun} called “{wanted}” already. Choose another name,"
                " or change that one.",
                "name",
            )
        names = (f"{first} {number}" if number > 1 else first for number in count(1))
        return next(name for name in names if folded(name) not in used)

    def changed(self, item: Thing, what: str = "", story: str = "", *, line: str = "") -> Edit:
        """The item as it is to stand, with an entry for its history and a notice for the thread."""
        now, house = self.clock.now(), self.readings.house
        devices = item.devices(house)
        is_known = all(it in house.devices for it in devices)
        happened = [Happening(item.id, now, what, story, devices)] if what else []
        return Edit(
            devices=devices,
            documents=((self.store, item),),
            entries=(*happened, *([self.notice(item, line)] if line else ())),
            audience=self.audience(item)
            if is_known
            else Audience.only([item.author.person, *house.owners]),
        )

    def notice(self, item: Thing, text: str, kind: LineKind = LineKind.NOTICE) -> Line:
        house, person = self.readings.house, item.author.person
        devices = item.devices(house)
        return Line(
            at=self.clock.now(),
            kind=kind,
            text=text,
            author=person if self.sees(person, item) else None,
            devices=devices,
            audience=self.audience(item)
            if all(it in house.devices for it in devices)
            else house.owners_only,
            detail={self.noun: item.id},
        )

    def pause(
        self, editor: Editor, items: Sequence[Thing], until: datetime | None
    ) -> Edit | Refusal:
        now = self.clock.now()
        if until and not now < until <= now + LONGEST_PAUSE:
            return Refusal("A pause can end up to a year from now, or have no end.", "range")
        end = f" until {self.readings.locale.until(until, now)}" if until else ""
        said = f"Paused {{}}{end}."
        return self._each(
            editor,
            self.together(items),
            lambda it: replace(it, paused=True, until=until),
            "paused",
            said,
        )

    def resume(self, editor: Editor, items: Sequence[Thing]) -> Edit | Refusal:
        return self._each(editor, self.together(items), self.resumed, "resumed", "Resumed {}.")

    def remove(self, editor: Editor, items: Sequence[Thing]) -> Edit | Refusal:
        return self._each(
            editor,
            self.together(items),
            lambda it: replace(it, live=False),
            "removed",
            "Removed {}.",
        )

    def rename(self, editor: Editor, item: Thing, wanted: str) -> Edit | Refusal:
        if isinstance(name := self.name_for(editor.asker, wanted, item.name, item.id), Refusal):
            return name
        said = f"{quoted(item)} is now called {{}}."
        return self._each(editor, [item], lambda it: replace(it, name=name), "renamed", said)

    def together(self, items: Sequence[Thing]) -> list[Thing]:
        """With whatever must be paused, resumed and removed along with them."""
        return list(items)

    def resumed(self, item: Thing) -> Thing:
        return replace(item, paused=False, until=None)

    def resume_if_due(self, item: Thing) -> Thing:
        if not item.paused or item.is_paused(self.clock.now()):
            return item
        item = self.resumed(item)
        self.changed(item, "resumed", "Its pause ended.").enqueue(self.record)
        return item

    def review(self) -> None:
        """Say, once, which items the house file has left unable to work."""
        for item in list(self.store.live.values()):
            if (fault := self.fault(item)) == item.trouble:
                continue
            what, story, line = "mended", "It can work again.", ""
            if fault:
                what, story = "troubled", f"{capital(fault)}."
                line = f"The {self.noun} {quoted(item)} needs changing or removing: {fault}."
            self.changed(replace(item, trouble=fault), what, story, line=line).enqueue(self.record)

    def aftermath(self, item: Thing) -> str:
        """What to add when it alone has been changed."""
        return self.outlook(item) if item.live else ""

    def _each(
        self,
        editor: Editor,
        items: Sequence[Thing],
        change: Callable[[Thing], Thing],
        what: str,
        said: str,
    ) -> Edit | Refusal:
        """Those that they may not change are left, and counted. `said` ends with their place."""
        refusals = {it.id: refusal for it in items if (refusal := self.barred(editor, it))}
        done = [change(it) for it in items if it.id not in refusals]
        if not done:
            return next(iter(refusals.values()), Refusal(f"There is no {self.noun} to change."))
        start, _, end = said.rpartition("{}")
        text = [
            f"{start}{self.named(done, _MOST_NAMED)}{end}",
            self.aftermath(done[0]) if len(done) == 1 else "",
            f"I left {len(refusals)} that you may not change." * bool(refusals),
        ]
        edits = (
            self.changed(it, what, f"{editor.asker.speaker}: {start}{quoted(it)}{end}")
            for it in done
        )
        return sum(edits, Edit(" ".join(filter(None, text))))
