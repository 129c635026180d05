"""From the frames about a scene to the scene to run, or the room to save."""

from collections.abc import Iterable

from dobby.readings.latest import View
from dobby.understanding.english.words import QUOTES, Sentence, Words, words_of
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import FixedReply, RunScene, SaveScene
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.request import Request
from dobby.wording import say


def scenes_by_name(view: View, names: Names) -> dict[str, str]:
    """Each scene's key, by each of its names."""
    return {
        _spelled(Sentence.of(name).words or words_of(name), names): key
        for key, scene in view.house.scenes.items()
        for name in (scene.name, *scene.aliases)
    }


def run(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """A device's name means the device, unless the sentence plainly speaks of a scene."""
    names = request.house.names
    for frame in frames:
        words = frame.slots["scene"]
        key = request.house.scenes.get(_spelled(words, names))
        if key and (frame.slots.get("plainly") or not names.is_a_name(words)):
            return Interpretation(RunScene(key), frame)
    return None


def save(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    for frame in frames:
        words = frame.slots["room"]
        where = request.house.names.place(words, request.context.room)
        if where and len(where.rooms) == 1:
            name = request.sentence.quote(frame.slots["title"]).strip(QUOTES)
            return Interpretation(SaveScene(min(where.rooms), name), frame)
        if where or words[0] in ("this", "here"):
            one_room = say("A scene is saved from one room. Say “save the kitchen as …”.")
            return Interpretation(FixedReply(one_room), frame)
    return None


def _spelled(words: Words, names: Names) -> str:
    return "".join(names.spell(words))
