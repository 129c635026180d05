"""What the schedule and watch services share: who sees an item, and the changes both allow."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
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
from dobby.values.text import folded
from dobby.wording import (
    NOTHING,
    Message,
    all_of,
    grouped,
    say,
    say_plural,
    sentences,
    speaker_label,
    to_stored,
)

ItemType = TypeVar("ItemType", bound=Item)
LONGEST_NAME, MOST_EACH = 60, 2000
LONGEST_PAUSE = timedelta(days=366)
_MOST_NAMED = 6


def quoted(item: Item) -> Message:
    return in_quotes(item.name)


def in_quotes(name: str) -> Message:
    return say("“{name}”", name=name)


def signed(asker: Asker, text: Message) -> Message:
    """An entry for an item's history, led by the name of whoever made the change."""
    return say("{speaker}: {text}", speaker=speaker_label(asker.speaker), text=text)


def as_a_sentence(clause: Message) -> Message:
    """The clause with a capital and a full stop."""
    return say("{clause}.", clause=clause)


@dataclass(frozen=True, kw_only=True)
class KindWording:
    """What is said with the name of a kind of item in it, written out for each kind."""

    counted: Callable[[int], Message]
    read_only: Message
    none_to_change: Message
    name_taken: Callable[[str], Message]
    cannot_work: Callable[[Message, Message], Message]  # From its quoted name and its fault.


class StandingService(Generic[ItemType]):
    """The items of one kind. A change is returned as an `Edit`, which the caller commits."""

    noun: str  # The kind's key in a line's detail. It is never shown.
    wording: KindWording

    def __init__(
        self, store: DocumentStore[ItemType], readings: Readings, record: Record, clock: Clock
    ) -> None:
        self.store = store
        self._readings = readings
        self._record = record
        self._clock = clock

    def description(self, item: ItemType) -> Message:
        """What the item does, as a clause."""
        raise NotImplementedError

    def outlook(self, item: ItemType) -> Message:
        """What the item will do next, in sentences. It may be empty."""
        raise NotImplementedError

    def fault(self, item: ItemType) -> Message:
        """Why the house file keeps the item from working, as a clause. Empty if it can work."""
        house = self._readings.house
        gone = [in_quotes(key) for key in item.devices(house) if key not in house.devices]
        if not gone:
            return NOTHING
        return say_plural(
            "{devices} is no longer in the house file",
            "{devices} are no longer in the house file",
            len(gone),
            devices=all_of(gone),
        )

    def audience(self, item: ItemType) -> Audience:
        """Who may read about the item, apart from what its devices allow."""
        return EVERYONE

    def status(self, item: ItemType) -> Message:
        """Whether the item is paused or cannot work, and what it will do next."""
        now, said = self._clock.now(), []
        if item.paused and item.until and now < item.until:
            until = self._readings.locale.until(item.until, now)
            said.append(say("Paused until {when}.", when=until))
        elif item.paused and not item.until:
            said.append(say("Paused."))
        if item.trouble:
            said.append(as_a_sentence(item.trouble))
        return sentences(*said, self.outlook(item))

    def summary(self, item: ItemType) -> Message:
        """The item's name, description and status."""
        what = say("{name}: {description}.", name=quoted(item), description=self.description(item))
        return sentences(what, self.status(item))

    def named(self, items: Sequence[ItemType], most: int) -> Message:
        """The items' names, or their number if there are more than `most`."""
        return self.wording.counted(len(items)) if items[most:] else all_of(map(quoted, items))

    def sees(self, person: str, item: ItemType) -> bool:
        house, view = self._readings.house, self._readings.view(person)
        # An item that has ended may name ids that have since gone to other devices and people.
        at = self._clock.now() if item.live else item.made
        is_own, devices = view.reader.was(item.author.person, at), item.devices(house)
        if any(view.reader.hides(it, at) for it in devices):
            return False
        # An item whose device has gone is only for those who should mend it.
        is_open = all(it in house.devices for it in devices) or rights.is_an_owner(person, house)
        is_open &= self.audience(item).includes(person)
        return is_own or (is_open and not view.reader.own_only)

    def seen_by(self, person: str) -> list[ItemType]:
        return [item for item in self.store.live.values() if self.sees(person, item)]

    async def history(self, item: ItemType, person: str, most: int = 100) -> list[Happening]:
        """What happened to the item, without entries about devices that this person cannot see."""
        house = self._readings.house
        gone = set(item.devices(house)) - house.devices.keys()
        view = self._readings.view(person)
        seen = gone | view.house.devices.keys()
        return [
            happening
            for happening in await history(self._record, item.id, most)
            if all(
                key in seen and not view.reader.hides(key, happening.at)
                for key in happening.devices
            )
        ]

    def barred(self, editor: Editor, item: ItemType) -> Refusal | None:
        """Why the editor may not change this item, if they may not."""
        house, asker = self._readings.house, editor.asker
        if refusal := self.unfit(asker):
            return refusal
        if not rights.may_change_item(asker, item.author, house):
            reason = say(
                "{name} is {author}'s. Ask them, or an adult.",
                name=quoted(item),
                author=speaker_label(item.author.speaker),
            )
            return Refusal(reason, "role")
        return None

    def unfit(self, asker: Asker) -> Refusal | None:
        """Why the asker may not make or change any item, if they may not."""
        today = self._readings.locale.date(self._clock.now())
        if not all(belongs(self._readings.house, it, today) for it in asker.people):
            return NO_PLACE
        if not rights.may_change_things(asker):
            return Refusal(self.wording.read_only, "read_only")
        return None

    def as_a_name(self, author: Asker, name: Message) -> str:
        """People type an item's name, so it has one for everybody, in its author's language."""
        return name.render(self._readings.language_for(self._readings.spoken_by(author)))

    def name_for(
        self, asker: Asker, wanted: str | None, stem: str, own: UUID, taken: Iterable[str] = ()
    ) -> str | Refusal:
        """A name for the item with the id `own`: the one wanted, or a free one from `stem`."""
        others = [it for it in self.store.live.values() if it.id != own]
        if sum(it.author.person == asker.person for it in others) >= MOST_EACH:
            return Refusal(
                say(
                    "One person can have {most} of these. Remove some first.",
                    most=grouped(MOST_EACH),
                ),
                "range",
            )
        wanted = " ".join((wanted or "").split())
        if len(wanted) > LONGEST_NAME:
            return Refusal(
                say("A name can be at most {most} characters.", most=LONGEST_NAME), "range"
            )
        first = wanted or stem[: LONGEST_NAME - 5]
        alike = (it for it in others if folded(it.name).startswith(folded(first)))
        # Refusing a chosen name must not give away an item that the asker cannot see.
        rivals = (it for it in alike if not wanted or self.sees(asker.person, it))
        used = {*map(folded, taken), *(folded(it.name) for it in rivals)}
        if wanted and folded(wanted) in used:
            return Refusal(self.wording.name_taken(wanted), "name")
        names = (f"{first} {number}" if number > 1 else first for number in count(1))
        return next(name for name in names if folded(name) not in used)

    def changed(
        self, item: ItemType, what: str = "", account: Message = NOTHING, *, line: Message = NOTHING
    ) -> Edit:
        """An edit that stores the item.

        With `what`, the item's history gets the account. With `line`, the thread gets a notice.
        """
        now, house = self._clock.now(), self._readings.house
        devices = item.devices(house)
        is_known = all(it in house.devices for it in devices)
        happened = [Happening(item.id, now, what, account, devices)] if what else []
        return Edit(
            devices=devices,
            documents=((self.store, item),),
            entries=(*happened, *([self.notice(item, line)] if line else ())),
            audience=self.audience(item)
            if is_known
            else Audience.only([item.author.person, *house.owners]),
        )

    def notice(self, item: ItemType, text: Message, kind: LineKind = LineKind.NOTICE) -> Line:
        """A line about the item, for those who may see the item."""
        house, person = self._readings.house, item.author.person
        devices = item.devices(house)
        return Line(
            at=self._clock.now(),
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
        self, editor: Editor, items: Sequence[ItemType], until: datetime | None
    ) -> Edit | Refusal:
        now = self._clock.now()
        if until and not now < until <= now + LONGEST_PAUSE:
            return Refusal(say("A pause can end up to a year from now, or have no end."), "range")

        def paused(item: ItemType) -> ItemType:
            return replace(item, paused=True, until=until)

        def said(names: Message) -> Message:
            if until is None:
                return say("Paused {names}.", names=names)
            time = self._readings.locale.until(until, now)
            return say("Paused {names} until {when}.", names=names, when=time)

        return self._change_each(editor, self.with_linked(items), paused, "paused", said)

    def resume(self, editor: Editor, items: Sequence[ItemType]) -> Edit | Refusal:
        return self._change_each(
            editor,
            self.with_linked(items),
            self.resumed,
            "resumed",
            lambda names: say("Resumed {names}.", names=names),
        )

    def remove(self, editor: Editor, items: Sequence[ItemType]) -> Edit | Refusal:
        return self._change_each(
            editor,
            self.with_linked(items),
            lambda item: replace(item, live=False),
            "removed",
            lambda names: say("Removed {names}.", names=names),
        )

    def rename(self, editor: Editor, item: ItemType, wanted: str) -> Edit | Refusal:
        if isinstance(name := self.name_for(editor.asker, wanted, item.name, item.id), Refusal):
            return name
        return self._change_each(
            editor,
            [item],
            lambda old: replace(old, name=name),
            "renamed",
            lambda new: say("{old} is now called {new}.", old=quoted(item), new=new),
        )

    def with_linked(self, items: Sequence[ItemType]) -> list[ItemType]:
        """The items, and any others that are paused, resumed and removed along with them."""
        return list(items)

    def resumed(self, item: ItemType) -> ItemType:
        return replace(item, paused=False, until=None)

    def pause_ended(self, item: ItemType) -> ItemType:
        """As `resumed`, when nobody has asked."""
        return self.resumed(item)

    def resume_if_due(self, item: ItemType) -> ItemType:
        if not (item.paused and item.until and item.until <= self._clock.now()):
            return item
        item = self.pause_ended(item)
        self.changed(item, "resumed", say("Its pause ended.")).enqueue(self._record)
        return item

    def report_faults(self) -> None:
        """Say, once, which items the house file has left unable to work."""
        for old in list(self.store.live.values()):
            if to_stored(fault := self.fault(old)) == to_stored(old.trouble):
                continue
            item = replace(old, trouble=fault)
            if str(fault) == str(old.trouble):
                # An earlier version stored only the English, and has told the thread already.
                edit = self.changed(item)
            elif fault:
                line = self.wording.cannot_work(quoted(item), fault)
                edit = self.changed(item, "troubled", as_a_sentence(fault), line=line)
            else:
                edit = self.changed(item, "mended", say("It can work again."))
            edit.enqueue(self._record)

    def consequences(self, item: ItemType) -> Message:
        """What to add to the reply when this is the only item that was changed."""
        return self.outlook(item) if item.live else NOTHING

    def _change_each(
        self,
        editor: Editor,
        items: Sequence[ItemType],
        change: Callable[[ItemType], ItemType],
        what: str,
        said: Callable[[Message], Message],
    ) -> Edit | Refusal:
        """Change the items that the editor may, and count the rest. `said` is given their names."""
        refusals = {item.id: refusal for item in items if (refusal := self.barred(editor, item))}
        done = [change(item) for item in items if item.id not in refusals]
        if not done:
            return next(iter(refusals.values()), Refusal(self.wording.none_to_change))
        reply = [said(self.named(done, _MOST_NAMED))]
        if len(done) == 1:
            reply.append(self.consequences(done[0]))
        if refusals:
            reply.append(
                say_plural(
                    "I left {count} that you may not change.",
                    "I left {count} that you may not change.",
                    len(refusals),
                )
            )
        edits = (
            self.changed(item, what, signed(editor.asker, said(quoted(item)))) for item in done
        )
        return sum(edits, Edit(sentences(*reply)))
