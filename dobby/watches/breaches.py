"""Breaches that stand: who sees each, and acknowledging or snoozing it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.house import rights
from dobby.record.documents import DocumentStore
from dobby.record.entries import Happening
from dobby.standing.edits import Edit
from dobby.standing.outbox import Delivery
from dobby.values.audience import AUTHOR_ONLY, EVERYONE
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.values.text import counted, listing
from dobby.watches.service import Watches
from dobby.watches.watch import Breach

USUAL_SNOOZE, LONGEST_SNOOZE = timedelta(hours=1), timedelta(days=7)


class Breaches:
    def __init__(self, watches: Watches, outbox: DocumentStore[Delivery]) -> None:
        self.store = DocumentStore(watches.record, "breaches", Breach)
        self.outbox = outbox
        self._watches = watches
        self._readings = watches.readings
        watches.answer_breach = self._acknowledge_with_its_watch

    def sees(self, person: str, breach: Breach) -> bool:
        view, house = self._readings.view(person), self._readings.house
        is_theirs = any(view.reader.was(it, breach.at) for it in (breach.author, *breach.tell))
        if view.reader.hides(breach.device, breach.at):
            return False
        if breach.device not in house.devices:
            return is_theirs or rights.is_an_owner(person, house)
        return breach.device in view.house.devices and (is_theirs or not view.reader.own_only)

    def seen_by(self, person: str) -> list[Breach]:
        """Newest first, with those that are snoozed."""
        return [it for it in reversed(self.store.live.values()) if self.sees(person, it)]

    def unsnoozed_for(self, person: str) -> list[Breach]:
        return [it for it in self.seen_by(person) if not it.snoozed_until]

    def status(self, breach: Breach) -> str:
        now, locale = self._watches.clock.now(), self._readings.locale
        watch = self._watches.store.live.get(breach.watch)
        said = [f"Raised {locale.near(breach.at, now)}."]
        if breach.cleared:
            said.append(f"Cleared {locale.near(breach.cleared, now)}.")
        elif not watch or watch.breach != breach.id:
            said += ["Its watch has been changed or removed since."] * breach.live
        elif watch.watch_state.breached:
            said.append(
                "I can't see it now." if watch.watch_state.blind_since else "It has not cleared."
            )
        if breach.snoozed_until:
            said.append(f"Snoozed until {locale.until(breach.snoozed_until, now)}.")
        if breach.acknowledged:
            said.append(
                f"{breach.acknowledged_by} acknowledged it {locale.near(breach.acknowledged, now)}."
            )
        return " ".join(said)

    def acknowledge(self, asker: Asker, breaches: Sequence[Breach]) -> Edit | Refusal:
        now = self._watches.clock.now()
        done = [
            replace(
                it, live=False, acknowledged=now, acknowledged_by=asker.speaker, snoozed_until=None
            )
            for it in breaches
        ]
        return self._answered(asker, done, "acknowledged", "")

    def snooze(
        self, asker: Asker, breaches: Sequence[Breach], until: datetime | None
    ) -> Edit | Refusal:
        now = self._watches.clock.now()
        until = until or now + USUAL_SNOOZE
        if not now < until <= now + LONGEST_SNOOZE:
            return Refusal("A breach can be snoozed for up to 7 days from now.", "range")
        end = f" until {self._readings.locale.until(until, now)}"
        return self._answered(
            asker, [replace(it, snoozed_until=until) for it in breaches], "snoozed", end
        )

    def posted(self, breach: Breach, message: str) -> Edit:
        """The breach, with a delivery for each phone of each person who is to be told."""
        people = self._readings.house.people
        told = [it for it in breach.tell if it in people and self.sees(it, breach)]
        deliveries = {
            target: Delivery(
                watch=breach.watch,
                breach=breach.id,
                device=breach.device,
                person=person,
                target=target,
                title=breach.name,
                message=message,
                urgent=breach.urgent,
                made=self._watches.clock.now(),
            )
            for person in told
            for target in people[person].notify
        }
        return Edit(
            documents=((self.store, breach), *((self.outbox, it) for it in deliveries.values()))
        )

    def cleared(self, breach: Breach, at: datetime) -> Edit:
        """A delivery that quiet hours have held back must not arrive as if it were news."""
        remark = f" It cleared at {self._readings.locale.time(at)}."
        later = (
            (self.outbox, replace(it, message=it.message + remark)) for it in self._unsent(breach)
        )
        return Edit(documents=((self.store, replace(breach, cleared=at)), *later))

    def _acknowledge_with_its_watch(self, asker: Asker, key: UUID) -> Edit:
        """For whoever changes or removes its watch. If they may not answer it, it stands."""
        if not (standing := self.store.among([key])):
            return Edit()
        if isinstance(edit := self.acknowledge(asker, standing), Refusal):
            return Edit("Its breach stands until an adult acknowledges it.")
        return replace(edit, text="Its breach is acknowledged.")

    def _unsent(self, breach: Breach) -> list[Delivery]:
        return [it for it in self.outbox.live.values() if it.breach == breach.id]

    def _answered(
        self, asker: Asker, done: Sequence[Breach], what: str, end: str
    ) -> Edit | Refusal:
        if refusal := self._watches.unfit(asker):
            return refusal
        if not rights.may_agree(asker):
            return Refusal(
                "Only a person can answer a breach, and this is an agent's token.", "role"
            )
        if not done:
            return Refusal("No breach is standing.")
        is_an_adult = rights.are_adults(asker.people, self._readings.house)
        if not is_an_adult and any(
            it.urgent and set(it.tell).isdisjoint(asker.people) for it in done
        ):
            return Refusal(
                "That breach is urgent, so an adult must answer it. Tell one now.", "role"
            )
        now, names = self._watches.clock.now(), dict.fromkeys(f"“{it.name}”" for it in done)
        which = listing(names) if len(names) < 5 else counted(len(done), "breach")
        # A child's answer is no reason for a parent not to hear of it.
        unsent = (
            it
            for breach in done
            for it in self._unsent(breach)
            if is_an_adult or it.person in asker.people
        )
        dropped = ((self.outbox, replace(it, live=False)) for it in unsent)
        is_known = all(it.device in self._readings.house.devices for it in done)
        return Edit(
            f"{what.capitalize()} {which}{end}.",
            tuple(dict.fromkeys(it.device for it in done)),
            (*((self.store, it) for it in done), *dropped),
            tuple(
                Happening(
                    it.watch, now, what, f"{asker.speaker} {what} its breach{end}.", (it.device,)
                )
                for it in done
            ),
            EVERYONE if is_known else AUTHOR_ONLY,
        )
