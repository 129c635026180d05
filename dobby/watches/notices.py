"""What is written when a watch breaches, has news, clears or goes blind."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from urllib.parse import quote
from uuid import uuid4

from dobby.devices.surroundings import BELL, DoorbellSettings
from dobby.house.visibility import sees
from dobby.readings.latest import Readings
from dobby.record.entries import Happening, LineKind
from dobby.standing.edits import Edit
from dobby.standing.notifications import Notification
from dobby.standing.service import as_a_sentence, quoted
from dobby.standing.state_check import Check
from dobby.values.clock import Clock
from dobby.watches.breaches import Breaches
from dobby.watches.condition import Condition
from dobby.watches.service import Watches
from dobby.watches.watch import Breach, Watch
from dobby.watches.watch_state import WORTH_A_MENTION, Due, Event
from dobby.watches.wording import unseen_check, why_blind
from dobby.wording import NOTHING, Message, rough_duration, say, say_plural, sentences, verbatim

_MOST_NAMED = 4


class WatchNotices:
    """Makes the edit for each event of a watch: its new state, its history and its line."""

    def __init__(
        self, *, watches: Watches, breaches: Breaches, readings: Readings, clock: Clock
    ) -> None:
        self._watches = watches
        self._breaches = breaches
        self._readings = readings
        self._clock = clock

    def of(self, watch: Watch, due: Due) -> Edit:
        """The edit for any event but blindness, which watches share."""
        match due.event:
            case Event.BREACHED:
                return self._told(watch, due) if watch.news else self._breached(watch, due)
            case Event.NOT_SO:
                return self._not_so(watch)
            case Event.NOT_CHECKED:
                return self._not_checked(watch)
            case Event.ENDED:
                ended = say("{name} has ended, as its time is up.", name=quoted(watch))
                return self._watches.changed(
                    replace(watch, live=False), Event.ENDED, ended, line=ended
                )
            case _:
                return self._cleared(watch)

    def _breached(self, watch: Watch, due: Due) -> Edit:
        now, condition = self._clock.now(), watch.condition
        after = self._after(watch, Event.BREACHED)
        # If last night's check found it so too, that breach is raised again and not doubled.
        is_unanswered = watch.watch_state.breached and watch.breach in self._breaches.store.live
        breach = Breach(
            id=watch.breach if is_unanswered and watch.breach else uuid4(),
            watch=watch.id,
            name=watch.name,
            device=condition.device,
            others=condition.devices[1:],
            reading=condition.field,
            author=watch.author.person,
            tell=watch.tell,
            urgent=watch.urgent,
            at=now,
            text=self._account(watch, due.at),
            is_the_last=not after.live,
        )
        text = say("{name}: {text}", name=quoted(watch), text=breach.text)
        line = self._watches.notice(watch, text, LineKind.BREACH)
        entries = (
            replace(line, detail={**line.detail, "breach": breach.id}),
            Happening(watch.id, now, Event.BREACHED, breach.text, breach.devices, due.at),
        )
        edit = self._watches.changed(replace(after, breach=breach.id))
        posted = self._breaches.posted(breach, breach.text, with_picture=self._has_a_picture(watch))
        return edit + posted + Edit(entries=entries)

    def _told(self, watch: Watch, due: Due) -> Edit:
        news = self._account(watch, due.at)
        edit = self._watches.changed(self._after(watch, Event.BREACHED), "told", news, line=news)
        return edit + self._to_phones(watch, news, with_picture=self._has_a_picture(watch))

    def _not_so(self, watch: Watch) -> Edit:
        after = self._after(watch, Event.NOT_SO)
        clause = watch.condition.as_news(self._readings.house, self._readings.locale)
        account = say("I checked whether {condition}, and that was not so.", condition=clause)
        ended = say("{name} has ended. {account}", name=quoted(watch), account=account)
        return self._watches.changed(
            after, Event.NOT_SO, account, line=NOTHING if after.live else ended
        )

    def _not_checked(self, watch: Watch) -> Edit:
        """Silence would be taken for good news, so the phones hear of this too."""
        account = sentences(
            say(
                "I couldn't check whether {condition}: {why}.",
                condition=watch.condition.as_news(self._readings.house, self._readings.locale),
                why=why_blind(watch.condition, self._readings),
            ),
            say("That does not mean that all is well."),
        )
        after = self._after(watch, Event.NOT_CHECKED)
        edit = self._watches.changed(after, Event.NOT_CHECKED, account, line=account)
        return edit + self._to_phones(watch, account)

    def _to_phones(self, watch: Watch, news: Message, *, with_picture: bool = False) -> Edit:
        """Whoever's phone must wait for the morning is told when it was, and gets no picture."""
        now, outbox, house = self._clock.now(), self._breaches.outbox, self._readings.house
        devices = [house.devices[key] for key in watch.condition.devices]
        people = [
            person
            for person in watch.tell
            if person in house.people and all(sees(house, person, it) for it in devices)
        ]
        waiting = [it for it in people if not watch.urgent and outbox.quiet_until(it, now)]
        at_once = Notification(
            kind="news",
            item=watch.id,
            occasion=uuid4(),
            title=verbatim(watch.name),
            message=news,
            route=f"/devices/{quote(watch.condition.device, safe='')}",
            device=watch.condition.device,
            with_picture=with_picture,
            breaks_quiet_hours=watch.urgent,
        )
        dated = say("At {time}: {news}", time=self._readings.locale.time(now), news=news)
        later = replace(at_once, message=dated, with_picture=False)
        others = (it for it in people if it not in waiting)
        return outbox.send(at_once, others) + outbox.send(later, waiting)

    def _has_a_picture(self, watch: Watch) -> bool:
        device = self._readings.house.devices[watch.condition.device]
        has_one = isinstance(device, DoorbellSettings) and device.picture is not None
        return has_one and watch.condition.field == BELL.name

    def _cleared(self, watch: Watch) -> Edit:
        after = self._after(watch, Event.CLEARED)
        if watch.breach is None:  # It was news, or was so before the watch began.
            return self._watches.changed(after)
        at = watch.watch_state.clear_since or self._clock.now()
        news = self._how_it_cleared(watch.condition, at)
        breach = self._breaches.store.live.get(watch.breach)
        edit = self._watches.changed(
            after,
            Event.CLEARED,
            as_a_sentence(news),
            line=say("{name} has cleared: {news}.", name=quoted(watch), news=news),
        )
        return edit + self._breaches.cleared(breach, at) if breach else edit

    def _how_it_cleared(self, condition: Condition, at: datetime) -> Message:
        house, locale = self._readings.house, self._readings.locale
        if condition.proviso is None:
            return condition.as_cleared(house, locale, at)
        return say(
            "since {time}, it is no longer so that {condition}",
            time=locale.time(at),
            condition=condition.as_news(house, locale),
        )

    def blind(self, watches: Sequence[Watch], why: Message) -> Edit:
        """One line for all these watches, since an outage blinds many at once."""
        since = max(watch.watch_state.blind_since or watch.made for watch in watches)
        length = rough_duration((self._clock.now() - since).total_seconds())
        unseen = (unseen_check(watch.condition, self._readings) for watch in watches)
        devices = tuple(dict.fromkeys(check.device for check in unseen))
        parts = {"names": self._watches.named(watches, _MOST_NAMED), "length": length, "why": why}
        if devices[1:]:
            news = say(
                "{names} have not been able to see their devices for {length}: {why}.", **parts
            )
        else:
            news = say_plural(
                "{names} has not been able to see {device} for {length}: {why}.",
                "{names} have not been able to see {device} for {length}: {why}.",
                len(watches),
                device=self._readings.house.devices[devices[0]].called,
                **parts,
            )
        text = sentences(news, say("That does not mean that all is well."))
        named = tuple(dict.fromkeys(key for it in watches for key in it.condition.devices))
        line = replace(self._watches.notice(watches[0], text), devices=named)
        account = say("Blind for {length}: {why}.", length=length, why=why)
        edits = (
            self._watches.changed(self._after(watch, Event.BLIND), Event.BLIND, account)
            for watch in watches
        )
        return sum(edits, Edit(entries=(line,)))

    def _account(self, watch: Watch, due: datetime) -> Message:
        now = self._clock.now()
        condition, since, unseen = (
            watch.condition,
            watch.watch_state.since,
            watch.watch_state.unseen,
        )
        house, locale = self._readings.house, self._readings.locale
        said = [as_a_sentence(condition.as_news(house, locale))]
        reading, field = self._readings[condition.device], condition.declared(house)
        value = condition.value_in(reading)
        # A watch that was made for "on" must still say "unlocked".
        is_reworded = (
            value not in condition.values and value in field.meaning(reading.report).renamed
        )
        adds_news = (
            condition.is_a_threshold
            or condition.is_a_range
            or (condition.check is Check.IS and is_reworded)
        )
        if adds_news and value is not None and condition.holds(value):
            said.append(say("It reads {value}.", value=field.show(value, condition.unit, locale)))
        if condition.check is Check.FINISHED and since:
            said.append(say("Its power dropped at {time}.", time=locale.time(since)))
            return sentences(*said)
        if condition.at and (now - due).total_seconds() > 60:
            time = locale.until(due, now)
            said.append(say("I couldn't check at {when}, so this is how it is now.", when=time))
        if since and (now - since).total_seconds() > condition.lasts + 60:
            said.append(say("It has been so since {when}.", when=locale.until(since, now)))
        if unseen >= WORTH_A_MENTION:
            said.append(
                say(
                    "There was a gap of {length} in which I couldn't see it,"
                    " but it was so before and after.",
                    length=rough_duration(unseen),
                )
            )
        return sentences(*said)

    def _after(self, watch: Watch, event: Event) -> Watch:
        condition = watch.condition
        is_a_check = event not in (Event.CLEARED, Event.BLIND)
        is_for_one_date = condition.at is not None and condition.at.day is not None
        ends = (condition.once and event is Event.BREACHED) or (is_for_one_date and is_a_check)
        checked = self._clock.now() if condition.at else None
        return replace(watch, watch_state=watch.watch_state.after(event, checked), live=not ends)
