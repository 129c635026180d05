"""A time that belongs to a remark, as in "close the blinds, we're going out at six"."""

from dataclasses import replace

from dobby.understanding.english.words import Word, Words, pauses_after
from dobby.understanding.frames import FrameKind, Interpretation
from dobby.understanding.intents import RunLater


def doubting_a_remarks_time(found: Interpretation, whole: Words, read: Words) -> Interpretation:
    """The same, but unsure if its time adjoins a remark. The command could as well be for now.

    `read` is what was left of the `whole` sentence once its asides were taken off.
    """
    if not isinstance(found.intent, RunLater):
        return found
    idle = _places(whole) - _places(read)
    idle = idle.union(*(_places(it.slots.get("aside", ())) for it in found.frames))
    times = (it.slots["when"] for it in found.frames if it.kind is FrameKind.TIMED_COMMAND)
    if idle and any(_adjoins(_places(time), idle, whole) for time in times):
        return replace(found, intent=replace(found.intent, unsure=True))
    return found


def _places(words: Words) -> set[int]:
    return {word.starts for word in words if isinstance(word, Word)}


def _adjoins(time: set[int], idle: set[int], whole: Words) -> bool:
    """One idle word, such as "then", is no remark."""

    def is_a_remark(words: Words) -> bool:
        return len(words) == 2 and _places(words) <= idle

    timed = [at for at, word in enumerate(whole) if _places((word,)) & time]
    if not timed:
        return False
    if timed[0] == 0 or pauses_after(whole[timed[0] - 1]):
        return not pauses_after(whole[timed[-1]]) and is_a_remark(whole[timed[-1] + 1 :][:2])
    return is_a_remark(whole[: timed[0]][-2:])
