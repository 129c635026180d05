"""Who sees each breach, and acknowledging or snoozing it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.house import rights
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.record.entries import Happening
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.standing.notifications import Button, Notification, Press
from dobby.standing.outbox import Outbox
from dobby.standing.service import in_quotes
from dobby.values.audience import AUTHOR_ONLY, EVERYONE
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.watches.service import Watches
from dobby.watches.watch import Breach
from dobby.wording import Message, all_of, say, say_plural, sentences, speaker_label, verbatim

USUAL_SNOOZE, LONGEST_SNOOZE = timedelta(hours=1), timedelta(days=7)
_MOST_NAMED = 4
_A_BURST, _MOST_IN_A_BURST = timedelta(minutes=1), 5


class Breaches:
    """The breaches that nobody has acknowledged, and their notifications."""

    def __init__(
        self,
        *,
        watches: Watches,
        outbox: Outbox,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self.store = DocumentStore(record, "breaches", Breach)
        self.outbox = outbox
        self._watches = watches
        self._readings = readings
        self._clock = clock
        watches.answer_breaches = self._acknowledge_with_its_watch
        outbox.press_handlers["breach"] = self._pressed

    def sees(self, person: str, breach: Breach) -> bool:
        view, house = self._readings.view(person), self._readings.house
        is_theirs = any(view.reader.was(it, breach.at) for it in (breach.author, *breach.tell))
        known = [it for it in breach.devices if it in house.devices]
        if any(view.reader.hides(it, breach.at) for it in breach.devices):
            return False
        if not all(it in view.house.devices for it in known):
            return False
        if len(known) < len(breach.devices):
            return is_theirs or rights.is_an_owner(person, house)
        return is_theirs or not view.reader.own_only

    def seen_by(self, person: str) -> list[Breach]:
        """The breaches that a person may see, newest first, snoozed or not."""
        return [it for it in reversed(self.store.live.values()) if self.sees(person, it)]

    def unsnoozed_for(self, person: str) -> list[Breach]:
        return [it for it in self.seen_by(person) if not it.snoozed_until]

    def status(self, breach: Breach) -> Message:
        """When the breach was raised, and what has become of it."""
        now, locale = self._clock.now(), self._readings.locale
        watch = self._watches.that_raised(breach)
        said = [say("Raised {when}.", when=locale.near(breach.at, now))]
        if breach.cleared:
            said.append(say("Cleared {when}.", when=locale.near(breach.cleared, now)))
        elif breach.is_the_last:
            said.append(say("Its watch was for once only, and has ended."))
        elif not watch:
            if breach.live:
                said.append(say("Its watch has been changed or removed since."))
        elif watch.watch_state.breached:
            is_blind = watch.watch_state.blind_since
            said.append(say("I can't see it now.") if is_blind else say("It has not cleared."))
        if breach.snoozed_until:
            said.append(say("Snoozed until {when}.", when=locale.until(breach.snoozed_until, now)))
        if breach.acknowledged:
            speaker, when = breach.acknowledged_by or "", locale.near(breach.acknowledged, now)
            said.append(say("{speaker} acknowledged it {when}.", speaker=speaker, when=when))
        return sentences(*said)

    def acknowledge(self, asker: Asker, breaches: Sequence[Breach]) -> Edit | Refusal:
        now = self._clock.now()
        done = [
            replace(
                breach,
                live=False,
                acknowledged=now,
                acknowledged_by=asker.speaker,
                snoozed_until=None,
            )
            for breach in breaches
        ]
        return self._answered(
            asker,
            done,
            "acknowledged",
            lambda names: say("Acknowledged {names}.", names=names),
            say("{speaker} acknowledged its breach.", speaker=speaker_label(asker.speaker)),
        )

    def snooze(
        self, asker: Asker, breaches: Sequence[Breach], until: datetime | None
    ) -> Edit | Refusal:
        now = self._clock.now()
        until = until or now + USUAL_SNOOZE
        if not now < until <= now + LONGEST_SNOOZE:
            return Refusal(say("A breach can be snoozed for up to 7 days from now."), "range")
        time = self._readings.locale.until(until, now)
        return self._answered(
            asker,
            [replace(breach, snoozed_until=until) for breach in breaches],
            "snoozed",
            lambda names: say("Snoozed {names} until {when}.", names=names, when=time),
            say(
                "{speaker} snoozed its breach until {when}.",
                speaker=speaker_label(asker.speaker),
                when=time,
            ),
        )

    def posted(self, breach: Breach, message: Message, *, with_picture: bool = False) -> Edit:
        """An edit that stores the breach, and a delivery for each phone that is to hear of it."""
        people = self._readings.house.people
        recipients = [it for it in breach.tell if it in people and self.sees(it, breach)]
        notification = Notification(
            item=breach.watch,
            occasion=breach.id,
            title=verbatim(breach.name),
            message=message,
            buttons=(Button.ACKNOWLEDGE, Button.SNOOZE),
            device=breach.device,
            with_picture=with_picture,
            urgent=breach.urgent,
        )
        # When a hub fails, a watch of any device breaches for each of its devices at once.
        just_before = sum(
            it.watch == breach.watch and it.device != breach.device and breach.at - it.at < _A_BURST
            for it in self.store.live.values()
            if it.at <= breach.at
        )
        stored = Edit(documents=((self.store, breach),))
        if just_before >= _MOST_IN_A_BURST:
            return stored
        if just_before == _MOST_IN_A_BURST - 1:
            remark = say("Any more in the next minute will be only in the thread.")
            notification = replace(notification, message=sentences(message, remark))
        return stored + self.outbox.send(notification, recipients)

    def cleared(self, breach: Breach, at: datetime) -> Edit:
        """Mark the breach as cleared, in its unsent deliveries too, so that none reads as news."""
        remark = say("It cleared at {time}.", time=self._readings.locale.time(at))
        stored = Edit(documents=((self.store, replace(breach, cleared=at)),))
        return stored + self.outbox.add_to_unsent(breach.id, remark)

    def _acknowledge_with_its_watch(self, asker: Asker, keys: Sequence[UUID]) -> Edit:
        """Acknowledge breaches for whoever changes or removes their watch, if they may."""
        if not (breaches := [it for it in self.store.among(keys) if self.sees(asker.person, it)]):
            return Edit()
        if isinstance(edit := self.acknowledge(asker, breaches), Refusal):
            return Edit(say("Its breach stands until an adult acknowledges it."))
        return replace(edit, text=say("Its breach is acknowledged."))

    def _pressed(self, press: Press) -> Edit | Refusal:
        breaches = self.store.among([press.occasion])
        breaches = [it for it in breaches if self.sees(press.asker.person, it)]
        if press.button is Button.SNOOZE:
            return self.snooze(press.asker, breaches, None)
        return self.acknowledge(press.asker, breaches)

    def _answered(
        self,
        asker: Asker,
        done: Sequence[Breach],
        what: str,
        said: Callable[[Message], Message],
        account: Message,
    ) -> Edit | Refusal:
        """`said` makes the reply from the breaches' names. `account` is for each one's history."""
        if refusal := self._watches.unfit(asker):
            return refusal
        if not rights.may_agree(asker):
            return Refusal(
                say("Only a person can answer a breach, and this is an agent's token."), "role"
            )
        if not done:
            return Refusal(say("No breach is standing."))
        is_an_adult = rights.are_adults(asker.people, self._readings.house)
        if not is_an_adult and any(
            it.urgent and set(it.tell).isdisjoint(asker.people) for it in done
        ):
            return Refusal(
                say("That breach is urgent, so an adult must answer it. Tell one now."), "role"
            )
        now, names = self._clock.now(), dict.fromkeys(breach.name for breach in done)
        which = all_of(map(in_quotes, names))
        if len(names) > _MOST_NAMED:
            which = say_plural("{count} breach", "{count} breaches", len(done))
        # A child's answer is no reason for a parent not to hear of it.
        whose = None if is_an_adult else asker.people
        dropped = (it for breach in done for it in self.outbox.withdraw(breach.id, whose).documents)
        devices = tuple(dict.fromkeys(key for it in done for key in it.devices))
        is_known = all(key in self._readings.house.devices for key in devices)
        return Edit(
            said(which),
            devices,
            (*((self.store, it) for it in done), *dropped),
            tuple(Happening(it.watch, now, what, account, it.devices) for it in done),
            EVERYONE if is_known else AUTHOR_ONLY,
        )
