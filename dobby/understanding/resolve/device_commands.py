"""From the frames of one command to calls on devices, or to why there can be none."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from dobby.readings.latest import View
from dobby.thread.wording import abilities
from dobby.understanding.english.words import Sentence, Words
from dobby.understanding.frames import (
    AREA,
    EXCEPT,
    NEVER,
    FollowUp,
    Frame,
    FrameKind,
    Interpretation,
)
from dobby.understanding.intents import FixedReply, RunCommands, WhichDevice
from dobby.understanding.parsers.templates import TARGET_SLOTS, Quoted, Slots, target_in
from dobby.understanding.resolve.arguments import Verb
from dobby.understanding.resolve.device_choice import DeviceChooser, Pick, Verbs, agreed
from dobby.understanding.resolve.direction import checked
from dobby.understanding.resolve.exclusions import spared_devices
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.targets import Extent, Reach, Targets, closest
from dobby.understanding.tools import TOOLS, Tool
from dobby.wording import say, sentences

_NOT_VALUES = frozenset({*TARGET_SLOTS, AREA, EXCEPT})
# A frame may name one type's tool, or an action of every type that has it.
_TOOLS_BY_NAME: Mapping[str, Sequence[Tool]] = {
    **{
        action: [tool for tool in TOOLS.values() if tool.action.name == action]
        for action in {tool.action.name for tool in TOOLS.values()}
    },
    **{name: [tool] for name, tool in TOOLS.items()},
}


def command(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    resolver = CommandResolver(request.house.view, request.targets, request.sentence)
    return checked(resolver.resolve(frames), request)


def follow_up(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """The last command once more, with a new value, or for other devices."""
    if not isinstance(last := request.context.recent, RunCommands):
        return None
    resolver = CommandResolver(request.house.view, request.targets, request.sentence)
    for frame in frames:
        if FollowUp.MORE in frame.means:
            steps = all("change" in it.arguments or "track" in it.tool.name for it in last.commands)
            found = Interpretation(RunCommands(last.commands), frame)
            return checked(found, request) if steps else None
        if FollowUp.DEVICES in frame.means:
            if intent := resolver.for_other_devices(last, frame.slots["device"]):
                return checked(Interpretation(intent, frame), request)
        elif _takes_a_value(last, FollowUp(frame.means[0])):
            inner = resolver.resolve(request.frames(FrameKind.COMMAND, frame.slots["command"]))
            return checked(inner and Interpretation(inner.intent, frame, inner.frames), request)
    return None


def _takes_a_value(last: RunCommands, value: FollowUp) -> bool:
    """After a step, a figure could be the next step. A bare one only ever corrects another."""
    given = [it.arguments for it in last.commands]
    if value is FollowUp.POWER:
        return True
    return not any("change" in it for it in given) and (value is FollowUp.LEVEL or all(given))


class CommandResolver:
    """Binds command frames, from any parser, to devices and arguments."""

    def __init__(self, view: View, targets: Targets, sentence: Sentence) -> None:
        self._view = view
        self._targets = targets
        self._chooser = DeviceChooser(view, targets, sentence)

    def resolve(self, frames: Iterable[Frame]) -> Interpretation | None:
        tried = []
        for frame in frames:
            if found := self._best(frame, quoting=False):
                return found
            tried.append(frame)
        # "Play the next song" is no title, if it can be read as anything else.
        titles = (self._best(frame, quoting=True) for frame in tried)
        found = next(filter(None, titles), None) or first_bound(tried, self._refusal)
        return found or first_bound(tried[:1], lambda _frame: self._inability())

    def for_other_devices(
        self, last: RunCommands, words: Words
    ) -> RunCommands | WhichDevice | None:
        verbs: dict[str, list[Verb]] = defaultdict(list)
        actions = {it.tool.action.name for it in last.commands}
        for earlier in last.commands:
            verbs[earlier.tool.kind.name] = [Verb(earlier.tool, earlier.arguments, "device")]
        for tool in TOOLS.values():
            if {tool.action.name} == actions and not last.commands[0].arguments:
                verbs.setdefault(tool.kind.name, [Verb(tool, {}, "name")])
        parts = self._targets.named(words, None) if len(actions) == 1 else []
        if not (pick := self._chooser.pick(parts, verbs, None)):
            return None
        if isinstance(pick.intent, RunCommands):
            return replace(pick.intent, earlier=(*last.earlier, *last.devices))
        return pick.intent

    def _best(self, frame: Frame, *, quoting: bool) -> Interpretation | None:
        """Of a frame and its rivals, those that name a device best, if they come to the same."""
        if _is_forbidden(frame) or not (extent := self._targets.extent(frame)):
            return None
        verbs: dict[Words, dict[str, list[Verb]]] = defaultdict(lambda: defaultdict(list))
        frames: dict[Words, list[Frame]] = defaultdict(list)
        for rival in (frame, *frame.rivals):
            slot, words = target_in(rival.slots)
            if self._targets.named(words, extent.where) and quoting == _is_quoting(rival.slots):
                values = {name: it for name, it in rival.slots.items() if name not in _NOT_VALUES}
                frames[words].append(rival)
                for tool in _tools_of(rival):
                    verbs[words][tool.kind.name].append(Verb(tool, values, slot))
        picks = [
            (pick, words)
            for words, own in verbs.items()
            if (pick := self._pick(words, own, extent))
        ]
        score = max((pick.score for pick, _ in picks), default=None)
        best = [(pick.intent, words) for pick, words in picks if pick.score == score]
        # In "heat the study", the first word is the verb, and no part of the heating's name.
        cuts = {words for _, words in best if words[:1] == ("the",)}
        best = [(intent, words) for intent, words in best if words[1:] not in cuts]
        if not (intent := agreed([intent for intent, _ in best])):
            return None
        return Interpretation(intent, _behind(intent, frames[best[0][1]]))

    def _pick(self, words: Words, verbs: Verbs, extent: Extent) -> Pick | None:
        parts = self._targets.named(words, extent.where)
        spared = spared_devices(
            extent, parts, lambda fit: fit.device.type in verbs, self._targets.names
        )
        return None if spared is None else self._chooser.pick(parts, verbs, spared or None)

    def _refusal(self, frame: Frame) -> FixedReply | None:
        """A device type's own answer to what it never does."""
        if not _is_forbidden(frame) or not (extent := self._targets.extent(frame)):
            return None
        slot, words = target_in(frame.slots)
        for part in self._targets.named(words, extent.where):
            if part.reach in (Reach.IT, Reach.EVERYTHING):
                continue
            for fit in closest([it for it in part.fits if it.headed or slot != "name"]):
                kind = fit.device.kind
                if kind.never and {NEVER, f"{kind.name}_{NEVER}"}.intersection(frame.means):
                    return FixedReply(kind.never.answer)
        return None

    def _inability(self) -> FixedReply | None:
        if len(self._chooser.unable) != 1:
            return None
        (fit,) = self._chooser.unable.values()
        can = abilities(self._view[fit.key].offered(fit.device))
        cannot = say("I can't do that with {device}, so I did nothing.", device=fit.device.called)
        return FixedReply(sentences(cannot, can), (fit.key,))


def _is_forbidden(frame: Frame) -> bool:
    return bool(frame.means) and frame.means[0].endswith(NEVER)


def _tools_of(frame: Frame) -> list[Tool]:
    return [tool for name in frame.means for tool in _TOOLS_BY_NAME.get(name, ())]


def _behind(intent: RunCommands | WhichDevice, frames: list[Frame]) -> Frame:
    """Of frames with the same target, the one whose action was chosen."""
    chosen = intent.commands if isinstance(intent, RunCommands) else intent.options
    name = chosen[0].tool.name if chosen else None
    frame = next((frame for frame in frames if name in frame.means), frames[0])
    return frame._replace(rivals=())


def _is_quoting(slots: Slots) -> bool:
    """Whether the household's own words are among these."""
    return any(isinstance(it, Quoted) and it.form != "option" for it in slots.values())
