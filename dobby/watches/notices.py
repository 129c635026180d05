"""What is written when a watch breaches, clears or goes blind."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from dobby.record.entries import Happening, LineKind
from dobby.standing.edits import Edit
from dobby.standing.service import quoted
from dobby.values.text import capital
from dobby.watches.breaches import Breaches
from dobby.watches.condition import Check
from dobby.watches.service import Watches
from dobby.watches.watch import Breach, Watch
from dobby.watches.watch_state import WORTH_A_MENTION, Event
from dobby.wording import rough_duration

_MOST_NAMED = 4


def breached(watches: Watches, breaches: Breaches, watch: Watch, due: datetime) -> Edit:
    now = watches.clock.now()
    breach = Breach(
        watch=watch.id,
        name=watch.name,
        device=watch.condition.device,
        author=watch.author.person,
        tell=watch.tell,
        urgent=watch.urgent,
        at=now,
        text=_account(watches, watch, now),
    )
    line = watches.notice(watch, f"{quoted(watch)}: {breach.text}", LineKind.BREACH)
    entries = (
        replace(line, detail={**line.detail, "breach": breach.id}),
        Happening(watch.id, now, Event.BREACHED, breach.text, (breach.device,), due),
    )
    watch = replace(watch, watch_state=watch.watch_state.after(Event.BREACHED), breach=breach.id)
    return watches.changed(watch) + breaches.posted(breach, breach.text) + Edit(entries=entries)


def cleared(watches: Watches, breaches: Breaches, watch: Watch) -> Edit:
    condition, house, locale = watch.condition, watches.readings.house, watches.readings.locale
    at = watch.watch_state.clear_since or watches.clock.now()
    name, is_plural = condition.subject(house)
    news = {
        Check.UNCHANGED: "changed",
        Check.IS_NOT: f"{'were' if is_plural else 'was'} {condition.word}",
    }.get(condition.check, f"stopped being {condition.state(house, locale)}")
    text = f"{name} {news} at {locale.time(at)}."
    breach = breaches.store.live.get(watch.breach) if watch.breach else None
    edit = watches.changed(
        replace(watch, watch_state=watch.watch_state.after(Event.CLEARED)),
        Event.CLEARED,
        capital(text),
        line=f"{quoted(watch)} has cleared: {text}",
    )
    return edit + breaches.cleared(breach, at) if breach else edit


def blind(watch_service: Watches, watches: Sequence[Watch], why: str) -> Edit:
    """An outage blinds many at once, and they share a line."""
    since = max(it.watch_state.blind_since or it.made for it in watches)
    length = rough_duration((watch_service.clock.now() - since).total_seconds())
    devices = tuple(dict.fromkeys(it.condition.device for it in watches))
    what = (
        "their devices" if devices[1:] else watch_service.readings.house.devices[devices[0]].called
    )
    text = (
        f"{watch_service.named(watches, _MOST_NAMED)} {'have' if watches[1:] else 'has'}"
        f" not been able to see {what} for {length}: {why}. That does not mean that all is well."
    )
    line = replace(watch_service.notice(watches[0], text), devices=devices)
    told = (replace(it, watch_state=it.watch_state.after(Event.BLIND)) for it in watches)
    edits = (watch_service.changed(it, Event.BLIND, f"Blind for {length}: {why}.") for it in told)
    return sum(edits, Edit(entries=(line,)))


def _account(watches: Watches, watch: Watch, now: datetime) -> str:
    condition, watch_state = watch.condition, watch.watch_state
    house, locale = watches.readings.house, watches.readings.locale
    said = [f"{capital(condition.as_news(house, locale))}."]
    reading, field = watches.readings[condition.device], condition.declared(house)
    value = condition.value_in(reading)
    # A watch that was made for "on" must still say "unlocked".
    is_reworded = value not in condition.values and value in field.meaning(reading.report).renamed
    is_telling = condition.is_a_threshold or (condition.check is Check.IS and is_reworded)
    if is_telling and value is not None and condition.holds(value):
        said.append(f"It reads {field.show(value, condition.unit, locale)}.")
    if watch_state.since and (now - watch_state.since).total_seconds() > condition.lasts + 60:
        said.append(f"It has been so since {locale.until(watch_state.since, now)}.")
    if watch_state.unseen >= WORTH_A_MENTION:
        said.append(
            f"There was a gap of {rough_duration(watch_state.unseen)} in which I couldn't see it,"
            " but it was so before and after."
        )
    return " ".join(said)
