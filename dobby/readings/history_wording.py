"""The words for what the record shows: what a device did, who did it, and what was not seen."""

from collections.abc import Sequence
from datetime import timedelta

from dobby.readings.latest import View
from dobby.record.history import Change
from dobby.values.locale import Locale
from dobby.values.periods import Period, merged
from dobby.wording import rough_duration

WORTH_SAYING = 1  # Second. Less is a reload or a reconnect.
_SAME_GAP = timedelta(seconds=2)  # Dobby's own stop, and then the wait for Home Assistant.
_HOW = {"card": "by its card", "api": "through the API", "model": "through the AI"}
_DOES = {
    "on": ("come on", "came on"),
    "off": ("go off", "went off"),
    "open": ("open", "opened"),
    **dict.fromkeys(("closed", "shut"), ("close", "closed")),
    "locked": ("lock", "locked"),
    "unlocked": ("unlock", "unlocked"),
    **dict.fromkeys(("running", "cleaning"), ("start", "started")),
    **dict.fromkeys(("done", "finished"), ("finish", "finished")),
    "playing": ("start playing", "started playing"),
    "home": ("come home", "came home"),
    "away": ("leave", "left"),
    "occupied": ("sense anything", "sensed motion"),
    "rung": ("ring", "rang"),
}


def does(claim: str | None) -> str:
    return _DOES.get(claim, (f"become {claim}", ""))[0] if claim else "change"


def did(claim: str | None) -> str:
    return _DOES.get(claim, ("", f"became {claim}"))[1] if claim else "changed"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def by_whom(change: Change, view: View) -> str:
    """A guest sees only their own lines, so they learn nobody else's name here either."""
    if change.cause == "found":
        return "I did not see it happen"
    if change.speaker is None and change.origin == "automation":
        return "an automation in Home Assistant did it"
    if change.speaker is None:
        return "someone did it in Home Assistant" if change.origin else "it was done outside Dobby"
    is_shown = not view.reader.own_only or view.reader.was(change.person, change.at)
    cause = change.cause_kind not in (None, "message") and f"by {change.cause_kind}"
    how = cause or _HOW.get(change.channel or "", "")
    return f"{change.speaker if is_shown else 'someone in the house'} asked for it {how}".strip()


def as_one(blind: Sequence[Period]) -> list[Period]:
    """With gaps that follow at once on each other joined up."""
    longer = merged(Period(gap.start, gap.end + _SAME_GAP) for gap in blind)
    return [Period(gap.start, gap.end - _SAME_GAP) for gap in longer]


def gaps(blind: Sequence[Period], locale: Locale, lead: str = "Of that time,") -> str:
    if (seconds := sum(gap.seconds for gap in blind)) < WORTH_SAYING:
        return ""
    whole = as_one(blind)
    span = locale.span(Period(blind[0].start, blind[-1].end))
    where = span if len(whole) == 1 else f"in {len(whole)} gaps"
    return f" {lead} {rough_duration(seconds)} went unobserved, {where}."
