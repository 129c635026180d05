"""The shapes of action that several types share: a plain button, and a choice from a list."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Annotated, Any

from pydantic import StringConstraints, create_model

from dobby.devices.declaration import Action, Arguments, Button, Choice, Sentence, Situation
from dobby.devices.fields import Field
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report
from dobby.values.text import Text, folded
from dobby.wording import Message, capitalised, one_of, say, say_in

Words = Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


def press(
    name: str, label: Message, says: Sentence, call: Call, expect: Expectation, **rest: Any
) -> Action:
    """An action that takes no arguments and is never refused."""

    def decide(situation: Situation[Any], _arguments: Arguments) -> Instruction:
        return Instruction(says(situation.name), call, expect)

    return Action(name=name, decide=decide, controls=(Button(label),), **rest)


def at_work(field: Field, activity: str, *as_good: str) -> Expectation:
    """Expect a robot to take up an activity. It reports "error" in the same field."""
    name = field.name
    return Expectation({name: activity}, as_good={name: as_good}, failures={name: ("error",)})


def halting(action: Action) -> Action:
    """A robot's pause or stop, which is not confirmed by a robot that carries on home."""

    def adjust(situation: Situation[Any], instruction: Instruction) -> Instruction:
        if "returning" not in situation.state.values():
            return instruction
        return expecting(
            instruction, as_good=dict.fromkeys(instruction.expect.values, ("idle", "paused"))
        )

    return adjusted(action, adjust)


def pick(asked: str, options: Collection[str]) -> str | None:
    return next((option for option in options if folded(option) == folded(asked)), None)


def no_such(field: Field, asked: str, device: Message, options: Collection[str]) -> Refusal:
    reason = say(
        "{device} has no {setting} “{asked}”. Choose {options}.",
        device=device,
        setting=field.label,
        asked=asked,
        options=one_of(map(field.word, list(options)[:20])),
    )
    return Refusal(reason, "hardware")


def which_mode(
    field: Field, device: Message, modes: Collection[str], phrase: str = "{} [mode]"
) -> Refusal:
    """Ask which of these modes is meant. `phrase` matches an answer, with {} for the mode."""
    words = [field.word(mode) for mode in modes]
    return Refusal(
        say("Which mode for {device}: {modes}?", device=device, modes=one_of(words)),
        "unclear",
        {phrase.format(mode.replace("_", " ")): {field.name: mode} for mode in modes},
        tuple(map(capitalised, words)),
    )


def setting_to(device: Message, value: Message) -> Message:
    return say("Setting {device} to {value}.", device=device, value=value)


def request_to_set(device: Message | str, value: Message) -> Message:
    return say_in("request", "set {device} to {value}", device=device, value=value)


def already_reads(device: Message, state: Message) -> Message:
    return say("{device} already reads {state}, so I sent nothing.", device=device, state=state)


def stopping(device: Message) -> Message:
    return say("Stopping {device}.", device=device)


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
            return no_such(field, asked, situation.name, listed)
        return Instruction(
            setting_to(situation.name, field.show(option)),
            Call(service, {key: option}),
            Expectation({what: option}),
        )

    def offered(report: Report) -> bool:
        return bool(options(report)) and (not feature or report.supports(feature))

    def in_words(device: Message | str, arguments: Arguments) -> Message:
        return request_to_set(device, field.show(getattr(arguments, what)))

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
            "ability": say_in("ability", "choose its {setting}", setting=field.label),
            "in_words": in_words,
            "decide": decide,
            "arguments": create_model(what.title(), __base__=Arguments, **fields),
            "offered": offered,
            "controls": (Choice(capitalised(field.label), what, options, field.word),),
            "example": "set {} to {option}",
            "minor": True,
            **rest,
            "phrases": (*(usual if usual_phrases else ()), *rest.get("phrases", ())),
        }
    )


def adjusted(
    action: Action, adjust: Callable[[Situation[Any], Instruction], Instruction | Refusal]
) -> Action:
    """The same action, with `adjust` having the last word on each instruction that it makes."""

    def decide(situation: Situation[Any], arguments: Arguments) -> Instruction | Refusal:
        verdict = action.decide(situation, arguments)
        return verdict if isinstance(verdict, Refusal) else adjust(situation, verdict)

    return replace(action, decide=decide)


def expecting(instruction: Instruction, **changes: Any) -> Instruction:
    return replace(instruction, expect=replace(instruction.expect, **changes))
