"""Telling a house file that was cut off from one that was edited.

Half a file is often valid YAML, with its last people and limits missing. The only evidence is how
its end compares with the end of the file that the house is running.
"""

from dobby.house.document import Document, Place
from dobby.wording import Message, say

# Losing one of these opens nothing up.
_HARMLESS_KEYS = ("name", "aliases", "room", "floor", "notify", "often_offline", "confirm_within")
_REMOVABLE_SECTIONS = (
    "groups",
    "scenes",
    "model",
    "voice",
    "outside",
    "mcp",
    "heartbeat",
    "web",
    "energy",
)
_REMOVABLE_ENTRIES = ("devices", "groups", "scenes", "outside", "rooms", "floors")


def is_closed(raw: bytes) -> bool:
    """Whether the file is all in braces, as JSON is, so that no part of it would parse."""
    return raw.lstrip().startswith(b"{")


def ends_as_before(old: bytes, new: bytes) -> bool:
    last_before, last_now = (list(Document(raw).lines)[-1:] for raw in (old, new))
    return last_before == last_now and old.splitlines()[-1:] == new.splitlines()[-1:]


def why_cut_off(old: bytes, new: bytes) -> Message | None:
    """What suggests that `new` has lost its end, if anything does. Both must parse.

    Dropping one last device, scene or the like is taken for an edit, as it harms nobody.
    """
    if is_closed(new):
        return None
    before, now = Document(old).lines, Document(new).lines
    lost = [
        place
        for place in _lost_from_the_end(list(before), list(now))
        if isinstance(place[-1], str) and (len(place) == 2 or place[-1] not in _HARMLESS_KEYS)
    ]
    if len(lost) > 1 or (lost and not _is_removable(lost[0])):
        return say("it now ends without {key}", key=".".join(map(str, lost[0])))
    if not new.endswith(b"\n") and (line := before.get(list(now)[-1])):
        was, last = b"".join(old.splitlines()[line - 1 : line]), new.splitlines()[-1]
        if was.startswith(last) and was[len(last) :].partition(b"#")[0].strip():
            return say("it ends in the middle of a line")
    return None


def _lost_from_the_end(before: list[Place], now: list[Place]) -> list[Place]:
    """The missing keys that may have come after a cut, without the keys inside them."""
    had, has = set(before), set(now)
    kept = [place for place in before if place in has]
    if kept and kept == [place for place in now if place in had]:
        missing = before[before.index(kept[-1]) + 1 :]
    else:  # The order has changed, so anything that is still open at the end could have had more.
        missing = [it for it in before if it not in has and it[:-1] == now[-1][: len(it) - 1]]
    return [place for place in missing if len(place) == 1 or place[:-1] in has]


def _is_removable(place: Place) -> bool:
    if len(place) == 1:
        return place[0] in _REMOVABLE_SECTIONS
    return len(place) == 2 and place[0] in _REMOVABLE_ENTRIES
