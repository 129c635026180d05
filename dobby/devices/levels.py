"""Actions that set a number, outright or by a change from what was observed."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, create_model, model_validator
from pydantic import Field as Described

from dobby.devices.actions import request_to_set
from dobby.devices.declaration import (
    Action,
    Arguments,
    Caption,
    Dial,
    Limits,
    Number,
    Situation,
    Span,
)
from dobby.devices.fields import Field
from dobby.devices.rounding import changed_by
from dobby.values.decisions import Instruction, Refusal
from dobby.values.reports import as_number
from dobby.values.units import with_unit
from dobby.wording import Message, capitalised, say, say_in, sentences
from dobby.wording.figures import figure

_PUSH = "turn|put|bring|take|get|move|bump|knock|nudge|crank|pump|push|whack|dial"
PUSH = f"({_PUSH})"
SET = f"({_PUSH}|set|change|adjust|make|switch|pop|stick|raise|lower|drop|increase|decrease|reduce)"
MORE, LESS = "(increase|raise|boost|up|crank)", "(decrease|lower|reduce|drop)"
A_BIT = (
    "[a (bit|little|little bit|tiny bit|touch|tad|notch|smidge|step)|slightly|some|somewhat] [more]"
)
ROUGHLY = "[about|around|roughly|approximately]"
_A_NOTICEABLE_STEP = 10  # Percent. With steps this large, "up" is one of them.


def _two_ends(value: object) -> object:
    if isinstance(value, str):
        value = re.split(r"(?<=[\d°%])\s*(?:-|–|to|,)\s*", value.strip("[] "))
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(say("write the lowest and the highest, such as [60, 78]"))
    return value


def _low_first(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] > ends[1]:
        in_order = f"[{figure(ends[1])}, {figure(ends[0])}]"  # As YAML, in any language.
        raise ValueError(say("the lowest comes first: write {range}", range=in_order))
    return ends


Range = Annotated[tuple[Number, Number], BeforeValidator(_two_ends), AfterValidator(_low_first)]


class Ranged(Limits):
    """The lowest and the highest value that a device may be set to."""

    range: Annotated[
        Range | None,
        Caption(say_in("setting", "Range"), say("The lowest and the highest, such as 60 to 78")),
    ] = None

    def within(self, stricter: Self) -> Self:
        ranges = [each for each in (self.range, stricter.range) if each]
        if not ranges:
            return self
        low, high = max(low for low, _ in ranges), min(high for _, high in ranges)
        return self.model_copy(update={"range": (low, high)})

    def impossible(self) -> Message | None:
        if self.range and self.range[0] > self.range[1]:
            return say("this range and the device's own have nothing in common")
        return None


def allowed(situation: Situation[Ranged], hardware: tuple[float, float]) -> tuple[float, float]:
    household = situation.settings.range or hardware
    return max(hardware[0], household[0]), min(hardware[1], household[1])


def out_of_range(
    situation: Situation[Ranged], hardware: tuple[float, float], wanted: float, unit: str
) -> Refusal | None:
    """Refuse a value that is out of range, saying whose range that is."""
    low, high = allowed(situation, hardware)
    if low > high:
        return Refusal(_no_range_in_common(situation, hardware, unit), "range")
    if low <= wanted <= high:
        return None
    asked = {"value": with_unit(wanted, unit), "device": situation.name}
    if (low if wanted < low else high) not in (situation.settings.range or ()):
        why = say("{value} is outside the hardware's range for {device}.", **asked)
    elif situation.is_narrowed:
        why = say("{value} is outside your range for {device}.", **asked)
    else:
        why = say("{value} is outside the household's range for {device}.", **asked)
    mend = say("Choose from {low} to {high}.", low=with_unit(low, unit), high=with_unit(high, unit))
    return Refusal(sentences(why, mend), "range")


def _no_range_in_common(
    situation: Situation[Ranged], hardware: tuple[float, float], unit: str
) -> Message:
    low, high = (with_unit(end, unit) for end in hardware)
    if situation.is_narrowed:
        return say(
            "As it stands, {device} can only do {low} to {high}, which is outside your range for"
            " it. Mend that range in the house file.",
            device=situation.name,
            low=low,
            high=high,
        )
    return say(
        "As it stands, {device} can only do {low} to {high}, which is outside the household's"
        " range for it. Mend that range in the house file.",
        device=situation.name,
        low=low,
        high=high,
    )


class Amount(Arguments):
    """A change to a number, or the number outright, which is a subclass's first own field."""

    change: Number | Literal["up", "down"] | None = Described(
        None, description="Instead: how much to add to the present value; negative for less"
    )

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        name = list(type(self).model_fields)[1]
        if (getattr(self, name) is None) == (self.change is None):
            raise ValueError(say("give either “{one}” or “{other}”", one=name, other="change"))
        return self

    def step(self, usual: float) -> float:
        return (
            {"up": usual, "down": -usual}[self.change]
            if isinstance(self.change, str)
            else self.change or 0
        )


def nothing_to_change_from(situation: Situation[Any], field: Field) -> Refusal:
    return Refusal(
        say(
            "I don't know the {setting} of {device} now. Say what to set it to.",
            setting=field.label,
            device=situation.name,
        )
    )


def request_to_change(device: Message | str, setting: Message, asked: Amount, unit: str) -> Message:
    """Such as "turn the volume of the radio up by 5%"."""
    about = {"setting": setting, "device": device}
    if asked.change == "up":
        return say_in("request", "turn the {setting} of {device} up", **about)
    if asked.change == "down":
        return say_in("request", "turn the {setting} of {device} down", **about)
    about["amount"] = with_unit(abs(asked.step(0)), unit)
    if asked.step(0) < 0:
        return say_in("request", "turn the {setting} of {device} down by {amount}", **about)
    return say_in("request", "turn the {setting} of {device} up by {amount}", **about)


def percentage(
    field: Field,
    decide: Callable[[Situation[Any], int], Instruction | Refusal],
    *,
    span: Callable[[Situation[Any]], Span | None] = lambda _: Span(0, 100, 1),
    step: float = 10,
    phrases: tuple[str, ...] = (),
    travels: bool = False,
    usual_phrases: bool = True,
    zero_is_off: bool = False,
    **rest: Any,
) -> Action:
    """Set a field that runs from 0 to 100. Going by a change stops at either end, short of off."""
    what = field.name

    def after_change(situation: Situation[Any], amount: Amount) -> float | Refusal:
        notch = notches.step if (notches := span(situation)) else 1
        change = amount.step(notch if notch >= _A_NOTICEABLE_STEP else max(step, notch))
        now = as_number(situation.state.get(what))
        if zero_is_off and situation.state.get("power") == "off":
            if change <= 0 or situation.is_one_of_several:
                return Refusal(say("{device} is off, so I left it off.", device=situation.name))
            now = 0
        if now is None:
            return nothing_to_change_from(situation, field)
        level = min(100, changed_by(situation, field, now, change, notch))
        if zero_is_off and level < 1:
            return max(1, now / 2 if amount.change == "down" else 1)
        return max(0, level)

    def resolve(situation: Situation[Any], amount: Amount) -> Instruction | Refusal:
        level = getattr(amount, what)
        if level is None and isinstance(level := after_change(situation, amount), Refusal):
            return level
        if not 0 <= level <= 100:
            why = say(
                "The {setting} goes from {low} to {high}. Choose a level in between.",
                setting=field.label,
                low=field.show(0),
                high=field.show(100),
            )
            return Refusal(why, "range")
        return decide(situation, round(level) or int(level > 0))

    def in_words(device: Message | str, amount: Amount) -> Message:
        if (level := getattr(amount, what)) is None:
            return request_to_change(device, field.label, amount, field.unit)
        return request_to_set(device, field.show(level))

    outright: dict[str, Any] = {what: (Number | None, Described(None, description="Percent"))}
    usual = [*_level_phrases(what), *([] if travels else _nudges(what))] if usual_phrases else []
    return Action(
        name=f"set_{what}",
        decide=resolve,
        in_words=in_words,
        arguments=create_model(what.title(), __base__=Amount, **outright),
        controls=(Dial(capitalised(field.label), what, field, span, slider=True),),
        phrases=(*usual, *phrases),
        **rest,
    )


def percent(what: str) -> str:
    return (
        f"{ROUGHLY} (<{what}> (%|percent|per cent)|(half|halfway|half way) <{what}=50>"
        f"|[a|one] quarter <{what}=25>|three quarters <{what}=75>"
        f"|[the|its] (full|max|maximum|highest|top) [blast|power|setting|level] <{what}=100>)"
        f" [{what}]"
    )


def level(what: str) -> str:
    return f"({percent(what)}|<{what}>)"


def low_to_high(what: str) -> str:
    return (
        f"[a] (low <{what}=25>|(medium|mid|moderate) <{what}=50>|high <{what}=75>) [level|setting]"
    )


def by(direction: str) -> str:
    number = "<change>" if direction == "up" else "<-change>"
    return f"([by] {number} [%|percent|per cent]|{A_BIT} <change={direction}>)"


def by_saying_so(direction: str) -> str:
    """As `by`, where the word is needed: "turn the lamp down 20" could as well mean to 20."""
    number = "<change>" if direction == "up" else "<-change>"
    return f"((by|by another|another) {number} [%|percent|per cent]|{A_BIT} <change={direction}>)"


def _level_phrases(what: str) -> list[str]:
    of = "[(of|for|on) <device>]"
    its = f"([the|its] {what} {of}|<device> {what})"
    phrases = [
        f"[{SET}] <thing> [up|down] to {percent(what)}",
        # "Set the lounge to 72" is not about its lamp, so a bare number needs more to go on.
        f"[{SET}] <name> [up|down] to <{what}>",
        f"[{SET}] {its} [level] [up|down] to {level(what)} {of}",
        f"(turn|bring) (up|down) ({its} to {level(what)}|<thing> to {percent(what)}"
        f"|<name> to <{what}>)",
        f"[{SET}] [<device>] [to|at|on] {what} [level] {level(what)} {of}",
        f"[{SET}] {percent(what).removesuffix(f'[{what}]')} {what} {of}",
        f"[{SET}] {its} at {percent(what)}",
        f"(turn|switch|put) (on <thing>|<thing> on) [to|at] {percent(what)}",
        f"[set|put|make|get|run] <thing> [at|on|on at|up] {percent(what)}",
        f"[{SET}] {percent(what)} (on|for) <thing>",
    ]
    for way, verbs in (("up", MORE), ("down", LESS)):
        phrases += [
            f"({verbs}|{PUSH} {way}) {its} {by(way)} {of}",
            f"[{PUSH}] {its} {way} {by(way)} {of}",
        ]
    return phrases


def _nudges(what: str) -> list[str]:
    """Phrases for "turn it up". They suit nothing that travels: to put a blind up is to open it."""
    target = f"(<name>|[the] {what} [on <device>]|<device> {what})"
    phrases = [
        f"(max [out] {target}|[{PUSH}] {target} (all the way up|up all the way)) <{what}=100>"
    ]
    for way, verbs, number in (("up", MORE, "<change>"), ("down", LESS, "<-change>")):
        amount = f"({by_saying_so(way)}|{number} (%|percent))"
        phrases.append(f"([{PUSH}] <name> {way}|({verbs}|{PUSH} {way}) <name>) {amount}")
    further = "(higher <change=up>|lower <change=down>)"
    phrases.append(f"[{_PUSH}|make|set] {target} {A_BIT} {further}")
    return phrases
