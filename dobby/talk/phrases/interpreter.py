"""From a sentence to its meaning. It acts only when it has accounted for every word."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from dobby.readings.latest import View
from dobby.talk.phrases import asides, glances, grammar
from dobby.talk.phrases.clauses import is_a_run, placed, several
from dobby.talk.phrases.direction import checked
from dobby.talk.phrases.effort import TooTangled, bounded
from dobby.talk.phrases.follow_ups import asked_again, ordered_again
from dobby.talk.phrases.laters import is_timely
from dobby.talk.phrases.meanings import (
    Agreement,
    Confirm,
    Declined,
    Later,
    Listed,
    Meaning,
    NotUnderstood,
    Order,
    Plain,
    RunScene,
    SaveScene,
    Search,
    Setting,
    Watching,
    Which,
)
from dobby.talk.phrases.naming import unnamed
from dobby.talk.phrases.orders import Orders
from dobby.talk.phrases.past import Recollections
from dobby.talk.phrases.periods import Calendar
from dobby.talk.phrases.questions import Questions
from dobby.talk.phrases.quotations import QUOTES, itemised
from dobby.talk.phrases.replies import answer_to
from dobby.talk.phrases.slips import Slips
from dobby.talk.phrases.standing import Standing
from dobby.talk.phrases.targets import Targets
from dobby.talk.phrases.templates import Template
from dobby.talk.phrases.times import NoSuchDate
from dobby.talk.phrases.whens import undashed
from dobby.talk.phrases.words import Sentence, words_of
from dobby.talk.tools.roster import names_in
from dobby.values.clock import Clock

LONGEST = 300
_OK = Template("(ok|okay|alright) [please|dobby]")
_NOWHERE = Setting()
_MOST_ASIDES, _MOST_TIMED_WORDS = 3, 22


class Interpreter:
    def __init__(
        self, view: View, clock: Clock, listed: Callable[[], Sequence[Listed]] = tuple
    ) -> None:
        self.view = view
        self._listed = listed
        self._clock = clock
        self.names = names_in(view)
        self._scenes = {
            "".join(self.names.spell(Sentence.of(name).words or words_of(name))): key
            for key, scene in view.house.scenes.items()
            for name in (scene.name, *scene.aliases)
        }

    def understand(self, text: str, setting: Setting = _NOWHERE) -> Meaning:
        if len(text) > LONGEST:
            return NotUnderstood(too_long=True)
        sentence = Sentence.of(text)
        if not sentence.words:
            return _courtesy(text, setting)
        # A command is read again for each place where its time could end.
        is_dear = len(sentence.words) <= _MOST_TIMED_WORDS and is_timely(sentence.words)
        try:
            with bounded(len(self.view.house.devices), 2 if is_dear else 1):
                meaning = self._named(text, setting) or self._read(sentence, setting)
        except TooTangled:
            return NotUnderstood(hint="Try it in shorter parts.")
        except NoSuchDate as impossible:
            return Declined(f"{impossible} I did nothing.")
        if isinstance(meaning, Later) and isinstance(meaning.what, Order):
            return replace(meaning, what=itemised(meaning.what, text))
        return itemised(meaning, text) if isinstance(meaning, Order) else meaning

    def _named(self, text: str, setting: Setting) -> Meaning | None:
        """Only a schedule or a watch has a name, or a range written with a dash."""
        rest, name = unnamed(undashed(text))
        if rest == text or not (sentence := Sentence.of(rest)).words:
            return None
        meaning = self._read(sentence, setting)
        return replace(meaning, name=name) if isinstance(meaning, Later | Watching) else None

    def _read(self, sentence: Sentence, setting: Setting) -> Meaning:
        meaning = self._meaning(sentence, setting)
        shorter = islice(asides.without(sentence, setting, self.names), _MOST_ASIDES)
        while not _is_read(meaning) and (less := next(shorter, None)):
            sentence, setting = less
            meaning = self._meaning(sentence, setting)
        if meaning and _is_read(meaning):
            return meaning
        targets = Targets(self.names, setting)
        slips = Slips(self.view, self.names, setting, lambda it: self._meaning(it, setting))
        if found := glances.glance(sentence.words, targets) or slips.near_miss(sentence):
            return found
        near = glances.nearest(sentence, targets, self._calendar())
        return replace(slips.explained(sentence, meaning), near=near)

    def _calendar(self) -> Calendar:
        return Calendar(self._clock.now(), self.view.locale)

    def _meaning(self, sentence: Sentence, setting: Setting) -> Meaning | None:
        standing = Standing(self.view, self.names, self._calendar(), self._listed, self._for_now)
        return standing.meaning(sentence, setting)

    def _for_now(self, sentence: Sentence, setting: Setting) -> Meaning | None:
        words, setting = sentence.words, placed(sentence.words, setting, self.names)
        targets = Targets(self.names, setting)
        if plain := next((meant[0] for _, meant in grammar.PLAIN.matches(words)), None):
            return (
                Confirm("Shall I undo that?", plain)
                if sentence.doubtful and plain is Plain.UNDO
                else plain
            )
        questions = Questions(targets, self.view)
        recollections = Recollections(targets, self._calendar(), self.view)
        for slots in grammar.SEARCH.matches(words)[:1]:
            return Search(sentence.quote(slots["words"].words).strip("'‘’ ")[:100])
        if sentence.doubtful:
            return (
                questions.read(words, doubtful=True)
                or asked_again(words, setting, questions)
                or recollections.read(words)
            )
        if is_a_run(words) and isinstance(
            run := several(sentence, setting, self.view, self.names), Order | Which | Confirm
        ):
            return run
        orders = Orders(self.view, targets, sentence)
        own = words[1:] if words[0] in ("and", "also", "then") else words
        meaning = (
            (setting.asked and answer_to(setting.asked, words, targets))
            or self._scene(sentence, setting)
            or questions.read(own, doubtful=False)
            or asked_again(words, setting, questions)
            or orders.read(own)
            or ordered_again(sentence, setting, orders)
            or recollections.read(words)
        )
        if isinstance(meaning, Order):
            return checked(meaning, own, self.view, self.names)
        if meaning is None or isinstance(meaning, Declined):
            return several(sentence, setting, self.view, self.names) or meaning
        return meaning

    def _scene(self, sentence: Sentence, setting: Setting) -> Meaning | None:
        for slots in grammar.RUN_SCENE.matches(sentence.words) if self._scenes else ():
            words = slots["scene"].words
            key = self._scenes.get("".join(self.names.spell(words)))
            if key and ("scene" in sentence.words or not self.names.is_a_name(words)):
                return RunScene(key)
        for slots in grammar.SAVE_SCENE.matches(sentence.words)[:1]:
            words = slots["room"].words
            where = self.names.place(("here",) if words == ("this",) else words, setting.room)
            if where and len(where.rooms) == 1:
                name = sentence.quote(slots["title"].words).strip(QUOTES)
                return SaveScene(min(where.rooms), name)
            if where or words[0] in ("this", "here"):
                return Declined("A scene is saved from one room. Say “save the kitchen as …”.")
        return None


def _courtesy(text: str, setting: Setting) -> Meaning:
    words = words_of(text)
    if not {"thanks", "thank", "cheers"}.isdisjoint(words):
        return Declined("You're welcome.")
    if _OK.fits(words) and "?" not in text:
        if isinstance(setting.asked, Confirm):
            return setting.asked.meaning
        if setting.offered and not (setting.asked or setting.recent):
            return Agreement(setting.offered)
    if not {"hi", "hello", "hey", "dobby"}.isdisjoint(words):
        return Declined("Hello. Ask “what can you do?” for some ideas.")
    return NotUnderstood()


def _is_read(meaning: Meaning | None) -> bool:
    return meaning is not None and not isinstance(meaning, NotUnderstood)
