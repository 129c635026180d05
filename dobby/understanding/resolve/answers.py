"""A speaker's answer to the question that Dobby last asked them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from dobby.understanding.english.words import Words, words_of
from dobby.understanding.intents import (
    BoundCommand,
    Confirm,
    DeviceQuestion,
    Intent,
    OpenQuestion,
    RunCommands,
    WhichDevice,
)
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.templates import Template
from dobby.understanding.resolve.names import Closeness, Fit
from dobby.understanding.resolve.targets import Reach, Targets, closest
from dobby.wording import NOTHING

Option = TypeVar("Option")
_ORDINALS = [
    Template(f"[the] {it} [one]") for it in ("first", "second", "third", "fourth", "fifth")
]


def by_ordinal(options: Sequence[Option], words: Words) -> list[Option]:
    return [it for it, ordinal in zip(options, _ORDINALS, strict=False) if ordinal.fits(words)]


def answer_to(asked: OpenQuestion, words: Words, targets: Targets) -> Intent | None:
    match asked:
        case Confirm():
            return asked.intent if grammar.YES.fits(words) else None
        case DeviceQuestion(commands, answers):
            for phrase, more in answers.items():
                if Template(phrase).fits(words) or words == words_of(phrase):
                    return RunCommands(
                        tuple(replace(it, arguments={**it.arguments, **more}) for it in commands)
                    )
            return None
        case WhichDevice():
            return _choice(asked, words, targets)
    return None


def _choice(asked: WhichDevice, words: Words, targets: Targets) -> RunCommands | WhichDevice | None:
    options = {option.device: option for option in asked.options}
    chosen: list[BoundCommand] = []
    if grammar.ALL_OF_THEM.fits(words):
        fits = targets.names.these(options, Closeness.EXACT, None)
        if "both" in words:
            chosen = list(options.values()) if len(options) == 2 else []
        else:
            chosen = [options[fit.key] for fit in fits if fit.device.reached_by_all()]
    elif grammar.YES.fits(words) and len(options) == 1:
        chosen = list(options.values())
    elif found := _named(words, options, targets, many=asked.many):
        chosen, settled = [options[fit.key] for fit in found[0]], found[1]
        if not settled:
            return replace(asked, options=tuple(chosen), preface=NOTHING)
    elif not asked.many:
        chosen = by_ordinal(asked.options, words)
    return asked.before + RunCommands(tuple(chosen)) + asked.after if chosen else None


def _named(
    words: Words, options: dict[str, BoundCommand], targets: Targets, *, many: bool
) -> tuple[list[Fit], bool] | None:
    """The options that the words fit, and whether all of those are meant."""
    for slots in grammar.ANSWER.matches(words):
        chosen, settled = list[Fit](), True
        parts = targets.named(slots["device"], None)
        for part in parts:
            placed = [fit for fit in part.in_place if fit.key in options]
            fits = placed or closest([fit for fit in part.fits if fit.key in options])
            if not fits or part.reach is Reach.IT:
                break
            chosen += fits
            settled &= len(fits) == 1 or (many and bool(placed)) or part.reach is not Reach.ONE
        else:
            if parts:
                return chosen, settled
    return None
