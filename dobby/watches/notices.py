"""What is written when a watch breaches, clears or goes blind."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from dobby.readings.latest import Readings
from dobby.record.entries import Happening, LineKind
from dobby.standing.edits import Edit
from dobby.standing.service import as_a_sentence, quoted
from dobby.values.clock import Clock
from dobby.watches.breaches import Breaches
from dobby.watches.condition import Check
from dobby.watches.service import Watches
from dobby.watches.watch import Breach, Watch
from dobby.watches.watch_state import WORTH_A_MENTION, Event
from dobby.wording import Message, rough_duration, say, say_plural, sentences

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

    def breached(self, watch: Watch, due: datetime) -> Edit:
        now = self._clock.now()
        breach = Breach(
            watch=watch.id,
            name=watch.name,
            device=watch.condition.device,
            reading=watch.condition.field,
            author=watch.author.person,
            tell=watch.tell,
            urgent=watch.urgent,
            at=now,
            text=self._account(watch, now),
        )
        text = say("{name}: {text}", name=quoted(watch), text=breach.text)
        line = self._watches.notice(watch, text, LineKind.BREACH)
        entries = (
            replace(line, detail={**line.detail, "breach": breach.id}),
            Happening(watch.id, now, Event.BREACHED, breach.text, (breach.device,), due),
        )
        edit = self._watches.changed(replace(_after(watch, Event.BREACHED), breach=breach.id))
        return edit + self._breaches.posted(breach, breach.text) + Edit(entries=entries)

    def cleared(self, watch: Watch) -> Edit:
        at = watch.watch_state.clear_since or self._clock.now()
        news = watch.condition.as_cleared(self._readings.house, self._readings.locale, at)
        breach = self._breaches.store.live.get(watch.breach) if watch.breach else None
        edit = self._watches.changed(
            _after(watch, Event.CLEARED),
            Event.CLEARED,
            as_a_sentence(news),
            line=say("{name} has cleared: {news}.", name=quoted(watch), news=news),
        )
        return edit + self._breaches.cleared(breach, at) if breach else edit

    def blind(self, watches: Sequence[Watch], why: Message) -> Edit:
        """One line for all these watches, since an outage blinds many at once."""
        since = max(watch.watch_state.blind_since or watch.made for watch in watches)
        length = rough_duration((self._clock.now() - since).total_seconds())
        devices = tuple(dict.fromkeys(watch.condition.device for watch in watches))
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
        line = replace(self._watches.notice(watches[0], text), devices=devices)
        account = say("Blind for {length}: {why}.", length=length, why=why)
        edits = (
            self._watches.changed(_after(watch, Event.BLIND), Event.BLIND, account)
            for watch in watches
        )
        return sum(edits, Edit(entries=(line,)))

    def _account(self, watch: Watch, now: datetime) -> Message:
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
        adds_news = condition.is_a_threshold or (condition.check is Check.IS and is_reworded)
        if adds_news and value is not None and condition.holds(value):
            said.append(say("It reads {value}.", value=field.show(value, condition.unit, locale)))
        if since and (now - since).total_seconds() > condition.lasts + 60:
            said.append(say("It has been so since {time}.", time=locale.until(since, now)))
        if unseen >= WORTH_A_MENTION:
            said.append(
                say(
                    "There was a gap of {length} in which I couldn't see it,"
                    " but it was so before and after.",
                    length=rough_duration(unseen),
                )
            )
        return sentences(*said)


def _after(watch: Watch, event: Event) -> Watch:
    return replace(watch, watch_state=watch.watch_state.after(event))
