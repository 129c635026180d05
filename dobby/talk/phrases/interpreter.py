"""From a sentence to its meaning. It acts only when it has accounted for every word."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from dobby.house.model import House
from dobby.talk.phrases import grammar
from dobby.talk.phrases.meanings import (
    Command,
    Declined,
    Help,
    Look,
    Meaning,
    NotUnderstood,
    Question,
    Which,
)
from dobby.talk.phrases.names import Closeness, Fit, Names
from dobby.talk.phrases.templates import WORD_SLOTS, Slots, Template
from dobby.talk.phrases.words import Sentence, numbers_at
from dobby.talk.tools.catalogue import TOOLS
from dobby.thread.wording import abilities

LONGEST = 300
_MOST_ANSWERED = 6
_ORDINALS = ("first", "second", "third", "fourth", "fifth")

Option = TypeVar("Option", Command, Look)


class Interpreter:
    def __init__(self, house: House) -> None:
        self._house = house
        self._names = Names(house)

    def understand(self, text: str, room: str | None = None, asked: Which | None = None) -> Meaning:
        """`room` is where the speaker is, and `asked` is the question that they were last asked."""
        if len(text) > LONGEST:
            return NotUnderstood(too_long=True)
        parse = _Parse(self._house, self._names, Sentence.of(text), room)
        return (
            (parse.answer_to(asked) if asked else None)
            or (Help() if parse.is_a(grammar.HELP) else None)
            or parse.command()
            or parse.question()
            or parse.declined()
            or parse.not_understood()
        )


class _Parse:
    def __init__(self, house: House, names: Names, sentence: Sentence, room: str | None) -> None:
        self._house = house
        self._names = names
        self._sentence = sentence
        self._room = room
        self._unable: list[Fit] = []  # Devices that were named, with a verb that is not theirs.

    def is_a(self, template: Template) -> bool:
        return next(template.matches(self._sentence.words), None) is not None

    def command(self) -> Meaning | None:
        if self._sentence.doubtful:
            return None
        options: list[tuple[Fit, Command]] = []
        unsure = set()
        for template, names in grammar.COMMANDS:
            tools = {TOOLS[name].kind.name: TOOLS[name] for name in names}
            for slots, fits in self._readings(template):
                arguments = {name: slots[name] for name in slots if name not in WORD_SLOTS}
                others = [fit for fit in fits if fit.device.type not in tools]
                self._unable += others
                for fit in fits:
                    if not (tool := tools.get(fit.device.type)):
                        continue
                    if _ruled_out(fit, others, vague=tool.action.vague):
                        continue
                    options.append((fit, Command(fit.key, tool, arguments)))
                    if _doubted(fit, others, vague=tool.action.vague):
                        unsure.add(fit.key)
        best = self._best(options)
        if len(best) > len({command.device for command in best}):
            return None  # It could mean two things for one device, and no name would settle that.
        if len(best) == 1 and best[0].device not in unsure:
            return best[0]
        return Which(best) if best else None

    def question(self) -> Meaning | None:
        best = (
            self._best(self._claims()) or self._best(self._fields()) or self._best(self._status())
        )
        if len(best) > _MOST_ANSWERED:
            return Which(best)
        return Question(best) if best else None

    def declined(self) -> Declined | None:
        for template, kinds in grammar.NEVERS:
            for _, fits in self._readings(template):
                closest = max((fit.closeness for fit in fits), default=None)
                for kind in (fit.device.kind for fit in fits if fit.closeness == closest):
                    if kind.name in kinds and kind.never:
                        return Declined(kind.never.answer)
                self._unable += fits
        named = {fit.key: fit.device for fit in self._unable if fit.closeness is Closeness.EXACT}
        if len(named) != 1:
            return None
        (device,) = named.values()
        can = abilities(device.kind.actions)
        return Declined(f"I can't do that with {device.called}, so I did nothing. {can}")

    def not_understood(self) -> NotUnderstood:
        words = self._sentence.words
        strange = (
            word
            for at, word in enumerate(words)
            if word not in grammar.VOCABULARY
            and not self._names.knows(word)
            and not any(numbers_at(words, at))
        )
        return NotUnderstood(tuple(dict.fromkeys(strange)))

    def answer_to(self, asked: Which) -> Meaning | None:
        if self.is_a(grammar.NEVER_MIND):
            return Declined("All right. I did nothing.")
        if self._sentence.doubtful:
            return None
        options = {option.device: option for option in asked.options}
        fits = [
            fit for _, each in self._readings(grammar.ANSWER) for fit in each if fit.key in options
        ]
        closest = max((fit.closeness for fit in fits), default=None)
        keys = list(dict.fromkeys(fit.key for fit in fits if fit.closeness == closest))
        if len(options) == 1 and self.is_a(grammar.YES):
            keys = list(options)
        for key, ordinal in zip(options, _ORDINALS, strict=False):
            if not fits and self.is_a(Template(f"[the] {ordinal} [one]")):
                keys = [key]
        if len(keys) == 1:
            chosen = options[keys[0]]
            return chosen if isinstance(chosen, Command) else Question((chosen,))
        return Which(tuple(options[key] for key in keys)) if keys else None

    def _readings(self, template: Template) -> Iterator[tuple[Slots, list[Fit]]]:
        for slots in template.matches(self._sentence.words):
            if target := slots.get("device") or slots.get("name"):
                fits = self._names.fits(target, slots.get("place", ()), self._room)
                yield slots, [fit for fit in fits if fit.headed or "name" not in slots]

    def _claims(self) -> list[tuple[Fit, Look]]:
        able, unable = [], []
        rules = grammar.CLAIMS + (grammar.DOUBTFUL_CLAIMS if self._sentence.doubtful else [])
        for template, (claim,) in rules:
            for _, fits in self._readings(template):
                for fit in fits:
                    if field := next(
                        (f for f in fit.device.kind.fields if claim in f.claims), None
                    ):
                        able.append((fit, Look(fit.key, field.name, claim)))
                    elif fit.headed:
                        unable.append((fit, Look(fit.key)))
        return able or unable

    def _fields(self) -> Iterator[tuple[Fit, Look]]:
        for template, (field, *_) in grammar.FIELD_QUESTIONS:
            fits = [fit for _, each in self._readings(template) for fit in each]
            if any(not slots for slots in template.matches(self._sentence.words)):
                everything = self._house.devices.items()
                fits = [Fit(key, it, Closeness.PART, False, False) for key, it in everything]
            for fit in fits:
                if any(each.name == field for each in fit.device.kind.fields):
                    yield fit, Look(fit.key, field)

    def _status(self) -> Iterator[tuple[Fit, Look]]:
        for _, fits in self._readings(grammar.STATUS):
            yield from ((fit, Look(fit.key)) for fit in fits)

    def _best(self, options: Iterable[tuple[Fit, Option]]) -> tuple[Option, ...]:
        """The closest fits. Among equals, the speaker's room decides."""
        options = list(options)
        closest = max((fit.closeness for fit, _ in options), default=None)
        best: dict[str, list[Option]] = {}
        for fit, option in options:
            if fit.closeness == closest and option not in best.setdefault(fit.key, []):
                best[fit.key].append(option)
        near = [key for key in best if self._names.in_room(key, self._room)]
        return tuple(option for key in near or best for option in best[key])


def _ruled_out(fit: Fit, others: list[Fit], *, vague: bool) -> bool:
    """The words "back door" do not mean the back door light, nor "bedroom" a plug in it."""
    if not vague or fit.closeness is Closeness.EXACT:
        return False
    if fit.only_room and not fit.device.kind.stands_for_room:
        return True
    return not fit.headed and any(other.closeness is Closeness.EXACT for other in others)


def _doubted(fit: Fit, others: list[Fit], *, vague: bool) -> bool:
    """Whether the words could as well be about a device that cannot do this."""
    if fit.closeness is Closeness.EXACT:
        return False
    if not vague:
        return any(o.closeness is Closeness.EXACT and o.device.kind.actions for o in others)
    rivals = [other for other in others if other.closeness >= fit.closeness]
    return not fit.only_room and any(other.headed or not fit.headed for other in rivals)
