"""Clauses that say what a device did, such as "the door last opened today at 07:00".

Each event has its clauses written out, since a translation must change more than the verb.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dobby.wording import Message, say, say_plural


@dataclass(frozen=True, kw_only=True)
class _Event:
    last: Callable[..., Message]
    counted: Callable[..., Message]
    never_seen: Callable[..., Message]
    not_seen: Callable[..., Message]


_BY_CLAIM = {
    "on": _Event(
        last=lambda **given: say("{device} last came on {when}", **given),
        counted=lambda **given: say("{device} came on {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} come on", **given),
        not_seen=lambda **given: say("I did not see {device} come on", **given),
    ),
    "off": _Event(
        last=lambda **given: say("{device} last went off {when}", **given),
        counted=lambda **given: say("{device} went off {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} go off", **given),
        not_seen=lambda **given: say("I did not see {device} go off", **given),
    ),
    "open": _Event(
        last=lambda **given: say("{device} last opened {when}", **given),
        counted=lambda **given: say("{device} opened {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} open", **given),
        not_seen=lambda **given: say("I did not see {device} open", **given),
    ),
    "closed": _Event(
        last=lambda **given: say("{device} last closed {when}", **given),
        counted=lambda **given: say("{device} closed {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} close", **given),
        not_seen=lambda **given: say("I did not see {device} close", **given),
    ),
    "locked": _Event(
        last=lambda **given: say("{device} last locked {when}", **given),
        counted=lambda **given: say("{device} locked {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} lock", **given),
        not_seen=lambda **given: say("I did not see {device} lock", **given),
    ),
    "unlocked": _Event(
        last=lambda **given: say("{device} last unlocked {when}", **given),
        counted=lambda **given: say("{device} unlocked {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} unlock", **given),
        not_seen=lambda **given: say("I did not see {device} unlock", **given),
    ),
    "running": _Event(
        last=lambda **given: say("{device} last started {when}", **given),
        counted=lambda **given: say("{device} started {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} start", **given),
        not_seen=lambda **given: say("I did not see {device} start", **given),
    ),
    "done": _Event(
        last=lambda **given: say("{device} last finished {when}", **given),
        counted=lambda **given: say("{device} finished {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} finish", **given),
        not_seen=lambda **given: say("I did not see {device} finish", **given),
    ),
    "playing": _Event(
        last=lambda **given: say("{device} last started playing {when}", **given),
        counted=lambda **given: say("{device} started playing {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} start playing", **given),
        not_seen=lambda **given: say("I did not see {device} start playing", **given),
    ),
    "home": _Event(
        last=lambda **given: say("{device} last came home {when}", **given),
        counted=lambda **given: say("{device} came home {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} come home", **given),
        not_seen=lambda **given: say("I did not see {device} come home", **given),
    ),
    "away": _Event(
        last=lambda **given: say("{device} last left {when}", **given),
        counted=lambda **given: say("{device} left {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} leave", **given),
        not_seen=lambda **given: say("I did not see {device} leave", **given),
    ),
    "occupied": _Event(
        last=lambda **given: say("{device} last sensed motion {when}", **given),
        counted=lambda **given: say("{device} sensed motion {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} sense anything", **given),
        not_seen=lambda **given: say("I did not see {device} sense anything", **given),
    ),
    "rung": _Event(
        last=lambda **given: say("{device} last rang {when}", **given),
        counted=lambda **given: say("{device} rang {times}", **given),
        never_seen=lambda **given: say("I have not seen {device} ring", **given),
        not_seen=lambda **given: say("I did not see {device} ring", **given),
    ),
}
_SYNONYMS = {"shut": "closed", "cleaning": "running", "finished": "done"}
_ANY_CHANGE = _Event(
    last=lambda **given: say("{device} last changed {when}", **given),
    counted=lambda **given: say("{device} changed {times}", **given),
    never_seen=lambda **given: say("I have not seen {device} change", **given),
    not_seen=lambda **given: say("I did not see {device} change", **given),
)
_OTHER_CLAIM = _Event(
    last=lambda **given: say("{device} last became {state} {when}", **given),
    counted=lambda **given: say("{device} became {state} {times}", **given),
    never_seen=lambda **given: say("I have not seen {device} become {state}", **given),
    not_seen=lambda **given: say("I did not see {device} become {state}", **given),
)


class EventWording:
    """The clauses for one device coming to be as `claim` says, or with no claim, changing."""

    def __init__(self, device: Message, claim: str | None, claim_in_words: Message) -> None:
        own = _BY_CLAIM.get(_SYNONYMS.get(claim, claim)) if claim else _ANY_CHANGE
        self._event = own or _OTHER_CLAIM
        self._given = {"device": device} if own else {"device": device, "state": claim_in_words}

    def last(self, when: Message) -> Message:
        return self._event.last(when=when, **self._given)

    def counted(self, count: int) -> Message:
        few = {1: say("once"), 2: say("twice")}
        times = few.get(count) or say_plural("{count} time", "{count} times", count)
        return self._event.counted(times=times, **self._given)

    def never_seen(self) -> Message:
        return self._event.never_seen(**self._given)

    def not_seen(self) -> Message:
        return self._event.not_seen(**self._given)
