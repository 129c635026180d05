"""The words for what the record shows: who changed a device, and what was not seen."""

from collections.abc import Sequence
from datetime import timedelta

from dobby.readings.latest import View
from dobby.record.history import Change
from dobby.values.locale import Locale
from dobby.values.periods import Period, merged
from dobby.wording import (
    NOTHING,
    Message,
    capitalised,
    full_stop,
    rough_duration,
    say,
    say_plural,
    speaker_label,
)

WORTH_SAYING = 1  # Second. Less is a reload or a reconnect.
_SAME_GAP = timedelta(seconds=2)  # Dobby's own stop, and then the wait for Home Assistant.


def by_whom(change: Change, view: View, *, briefly: bool = False) -> Message:
    """Who or what made a change, as a clause. `briefly` gives a person who only asked by name."""
    if change.cause == "found":
        return say("I did not see it happen")
    if change.speaker is None and change.origin == "automation":
        return say("an automation in Home Assistant did it")
    if change.speaker is None and change.origin:
        return say("someone did it in Home Assistant")
    if change.speaker is None:
        return say("it was done outside Dobby")
    # A guest sees only their own lines, so they learn nobody else's name here either.
    is_shown = not view.reader.own_only or view.reader.was(change.person, change.at)
    person = speaker_label(change.speaker) if is_shown else say("someone in the house")
    if how := _how_it_was_asked(change, person):
        return how
    return person if briefly else say("{person} asked for it", person=person)


def _how_it_was_asked(change: Change, person: Message) -> Message | None:
    match change.cause_kind, change.channel:
        case None | "message", "card":
            return say("{person} asked for it by its card", person=person)
        case None | "message", "api":
            return say("{person} asked for it through the API", person=person)
        case None | "message", "model":
            return say("{person} asked for it through the AI", person=person)
        case None | "message", _:
            return None
        case "schedule", _:
            return say("{person} asked for it by schedule", person=person)
        case "scene", _:
            return say("{person} asked for it by scene", person=person)
        case "undo", _:
            return say("{person} asked for it by undo", person=person)
        case "proposal", _:
            return say("{person} asked for it by proposal", person=person)
    return say("{person} asked for it by {cause}", person=person, cause=str(change.cause_kind))


def as_one(blind: Sequence[Period]) -> list[Period]:
    """The gaps, with those that follow at once on each other joined up."""
    longer = merged(Period(gap.start, gap.end + _SAME_GAP) for gap in blind)
    return [Period(gap.start, gap.end - _SAME_GAP) for gap in longer]


def gaps(blind: Sequence[Period], locale: Locale) -> Message:
    """Such as "5 minutes went unobserved, in 2 gaps". Empty if that is too little to say."""
    if (seconds := sum(gap.seconds for gap in blind)) < WORTH_SAYING:
        return NOTHING
    length = rough_duration(seconds)
    if (count := len(as_one(blind))) > 1:
        return say_plural(
            "{length} went unobserved, in {count} gap",
            "{length} went unobserved, in {count} gaps",
            count,
            length=length,
        )
    period = locale.span(Period(blind[0].start, blind[-1].end))
    return say("{length} went unobserved, {period}", length=length, period=period)


def as_sentence(clause: Message) -> Message:
    return capitalised(full_stop(clause))
