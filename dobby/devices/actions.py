"""The shapes of action that several types share: a plain button, and a choice from a list."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Annotated, Any

from pydantic import StringConstraints, create_model

from dobby.devices.declaration import Action, Arguments, Button, Choice, Situation
from dobby.devices.fields import Field
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report
from dobby.values.text import Text, capital, folded, listing

Words = Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


def press(name: str, label: str, says: str, call: Call, expect: Expectation, **rest: Any) -> Action:
    """An action with no arguments and nothing to weigh. `says` has {} for the device's name."""

    def decide(situation: Situation[Any], _arguments: Arguments) -> Instruction:
        return Instruction(says.format(situation.name), call, expect)

    return Action(name=name, decide=decide, controls=(Button(label),), **rest)


def at_work(field: Field, activity: str, *as_good: str) -> Expectation:
    """For a robot, which reports "error" in the same field as what it is doing."""
    name = field.name
    return Expectation({name: activity}, as_good={name: as_good}, failures={name: ("error",)})


def halting(action: Action) -> Action:
    """For a robot's pause or stop. If it is on its way home, going on there is not halting."""

    def adjust(situation: Situation[Any], instruction: Instruction) -> Instruction:
        if "returning" not in situation.state.values():
            return instruction
        return expecting(
            instruction, as_good=dict.fromkeys(instruction.expect.values, ("idle", "paused"))
        )

    return adjusted(action, adjust)


def pick(asked: str, options: Collection[str]) -> str | None:
    return next((option for option in options if folded(option) == folded(asked)), None)


def no_such(what: str, asked: str, name: str, options: Collection[str]) -> Refusal:
    choices = listing((option.replace("_", " ") for option in list(options)[:20]), "or")
    return Refusal(f"{capital(name)} has no {what} “{asked}”. Choose {choices}.", "hardware")


def choose(
    field: Field,
    attribute: str,
    service: str,
    key: str,
    *,
    feature: int = 0,
    usual_phrases: bool = True,
    **rest: Any,
) -> Action:
    """Set a field to one of the options that the entity lists in `attribute`."""
    what = field.name

    def options(report: Report) -> tuple[str, ...]:
        return report.words(attribute)

    def decide(situation: Situation[Any], arguments: Arguments) -> Instruction | Refusal:
        asked, listed = getattr(arguments, what), options(situation.report)
        if (option := pick(asked, listed)) is None:
            return no_such(what, asked, situation.name, listed)
        return Instruction(
            f"Setting {situation.name} to"
            f" {option if field.verbatim else option.replace('_', ' ')}.",
            Call(service, {key: option}),
            Expectation({what: option}),
        )

    offered: Callable[[Report], bool] = lambda report: (  # noqa: E731
        bool(options(report)) and (not feature or report.supports(feature))
    )
    fields: dict[str, Any] = {what: Words}
    option = f"[the] <{what}:option> [mode|{what}|setting]"
    usual = (
        f"(set|change|switch|put|turn|flip|get) <device> [mode|{what}|over]"
        f" (to|on|in|into) {option}",
        f"(set|change|switch) [the] {what} (of|on) <device> to {option}",
        f"<device> to {option}",
    )
    return Action(
        **{
            "name": f"set_{what}",
            "does": f"Choose its {what}",
            "decide": decide,
            "arguments": create_model(what.title(), __base__=Arguments, **fields),
            "offered": offered,
            "controls": (Choice(what.title(), what, options),),
            "example": "set {} to {option}",
            "minor": True,
            **rest,
            "phrases": (*(usual if usual_phrases else ()), *rest.get("phrases", ())),
        }
    )


def adjusted(
    action: Action, adjust: Callable[[Situation[Any], Instruction], Instruction | Refusal]
) -> Action:
    """The same action, with `adjust` having the last word on each plan that it makes."""

    def decide(situation: Situation[Any], arguments: Arguments) -> Instruction | Refusal:
        verdict = action.decide(situation, arguments)
        return verdict if isinstance(verdict, Refusal) else adjust(situation, verdict)

    return replace(action, decide=decide)


def expecting(instruction: Instruction, **changes: Any) -> Instruction:
    return replace(instruction, expect=replace(instruction.expect, **changes))
