"""From the frames that rename or move a device to their intent."""

from collections.abc import Iterable

from dobby.devices.registry import TYPES
from dobby.understanding.english.words import Words, bare, stem, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import EditDevice, FixedReply, Intent
from dobby.understanding.resolve.names import Closeness, Fit
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.targets import Reach, closest
from dobby.wording import say

# "Move the vacuum to the kitchen" and "move the music to the kitchen" ask for something else.
_GO_BY_THEMSELVES = ("vacuum.", "lawn_mower.", "media_player.")
_OPENS_NO_NAME = frozenset({
    "back", "home", "again", "now", "later", "up", "down", "here", "over", "out", "away",
    "a", "an", "to", "into", "in", "at", "for", "from", "about",
})  # fmt: skip
_NOUNS = frozenset(stem(noun) for kind in TYPES.values() for noun in kind.nouns)


def edit(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _edit(frame, request))


def _edit(frame: Frame, request: Request) -> Intent | None:
    fits, text = _devices(frame.slots["device"], request), frame.slots["text"]
    if not (fits and words_of(text)):
        return None
    is_unsure = frame.kind is FrameKind.PERHAPS_EDIT_DEVICE
    found: Intent | None
    if frame.means == ("room",):
        found = _move(fits[0], frame, request, is_unsure=is_unsure)
    elif is_unsure and not _may_be_a_name(fits[0], frame):
        found = None
    else:
        found = EditDevice(fits[0].key, "name", text, is_unsure)
    if found and len(fits) > 1:
        which = say(
            "That could be more than one device. Say it again with its full name or its room."
        )
        return FixedReply(which, tuple(fit.key for fit in fits))
    return found


def _may_be_a_name(fit: Fit, frame: Frame) -> bool:
    """Not in "call the vacuum back", "call Robin a taxi" or "the TV is the worst"."""
    words = words_of(frame.slots["text"])
    if frame.slots["is_a_thing"] and stem(words[-1]) not in _NOUNS:
        return False
    return words[0] not in _OPENS_NO_NAME and not fit.device.kind.is_somebody


def _devices(words: Words, request: Request) -> list[Fit]:
    """Those that fit best. A pronoun, a plural, a place or a schedule's name means none."""
    names, said = request.house.names, bare(words)
    if not said or not any(map(names.knows, said)) or said[0] in ("it", "that", "this"):
        return []
    targets = request.targets.named(words, None)
    if len(targets) != 1 or targets[0].reach is not Reach.ONE or targets[0].doubtful:
        return []
    spelled = tuple(map(stem, said))
    for item in request.house.listed():
        if tuple(map(stem, bare(words_of(item.name)))) == spelled:
            return []
    return [fit for fit in closest(targets[0].fits) if fit.closeness is not Closeness.PLACED]


def _move(fit: Fit, frame: Frame, request: Request, *, is_unsure: bool) -> Intent | None:
    text, words = frame.slots["text"], words_of(frame.slots["text"])
    where = request.house.names.place(words, request.context.room)
    is_an_order = request.sentence.words[:1] == ("move",)
    if fit.device.kind.is_somebody or (
        is_an_order and fit.device.entity.startswith(_GO_BY_THEMSELVES)
    ):
        return None
    if where and len(where.rooms) == 1:
        room = request.house.view.house.all_rooms[min(where.rooms)]
        return EditDevice(fit.key, "room", room.name, is_unsure)
    if frame.slots["new"]:
        return EditDevice(fit.key, "room", text, is_unsure)
    # A room that the house lacks is asked about, once the sentence has no other reading.
    may_be_new = is_unsure and is_an_order and not where and words[0].isalpha()
    return EditDevice(fit.key, "room", text, unsure=True) if may_be_new else None
