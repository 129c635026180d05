"""A player's volume: to a level, or a step at a time where that is all it can do."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field as Described

from dobby.devices.declaration import (
    Action,
    Button,
    Caption,
    Limits,
    Number,
    Situation,
    Span,
    Utterance,
)
from dobby.devices.fields import Field
from dobby.devices.levels import Amount, percentage
from dobby.devices.power import POWER
from dobby.devices.rounding import expect_near
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report, as_number
from dobby.wording import Message, say, say_in, sentences

VOLUME = Field(
    "volume",
    say_in("reading", "volume"),
    says=lambda value: say_in("after “It is”", "at volume {value}", value=value),
    unit="%",
    asks=("what is (the volume [(of|on) <device>]|<device> volume)", "how loud is <device>"),
)
_SET, _STEP = 4, 1024  # MediaPlayerEntityFeature
_LARGEST_STEP = 7  # Some count to 15, and round down.


class Loudness(Limits):
    """The top volume that a player may be set to."""

    max_volume: Annotated[
        Number | None, Caption(say("Max volume"), say("The top volume, in percent"))
    ] = Described(None, ge=0, le=100)

    def within(self, stricter: Self) -> Self:
        tops = [top for top in (self.max_volume, stricter.max_volume) if top is not None]
        return self.model_copy(update={"max_volume": min(tops, default=None)})


def _top(situation: Situation[Loudness]) -> float:
    return 100 if situation.settings.max_volume is None else situation.settings.max_volume


def _over_the_top(situation: Situation[Loudness], percent: int) -> Refusal:
    about = {"value": VOLUME.show(percent), "device": situation.name}
    if situation.is_narrowed:
        why = say("{value} is over your top volume for {device}.", **about)
    else:
        why = say("{value} is over the household's top volume for {device}.", **about)
    mend = say("Choose up to {top}.", top=VOLUME.show(_top(situation)))
    return Refusal(sentences(why, mend), "range")


def _a_step_too_far(situation: Situation[Loudness]) -> Refusal:
    about = {"top": VOLUME.show(_top(situation)), "device": situation.name}
    if situation.is_narrowed:
        why = say("One more step could go over your top volume for {device}, {top}.", **about)
    else:
        why = say(
            "One more step could go over the household's top volume for {device}, {top}.", **about
        )
    return Refusal(sentences(why, say("Use its own remote.")), "range")


def _only_steps(report: Report) -> bool:
    return report.supports(_STEP) and not report.supports(_SET)


def _set_level(situation: Situation[Loudness], percent: int) -> Instruction | Refusal:
    name, now = situation.name, as_number(situation.state.get(VOLUME.name))
    # Turning it down is always allowed, even if that does not get it under the top yet.
    if percent > _top(situation) and not (now is not None and percent < now):
        return _over_the_top(situation, percent)
    expect = expect_near(situation, VOLUME, percent, rounding=_LARGEST_STEP)
    return Instruction(
        say("Setting {device} to volume {value}.", device=name, value=VOLUME.show(percent)),
        Call("volume_set", {"volume_level": percent / 100}),
        # No player reports a volume while it is off, and some never do.
        replace(expect, optional=(VOLUME.name,) if now is None else ()),
    )


def _take_a_step(situation: Situation[Loudness], asked: Amount) -> Instruction | Refusal:
    name, now = situation.name, as_number(situation.state.get(VOLUME.name))
    if not asked.change:
        why = say(
            "{device} only goes up or down a step at a time. Say “louder” or “quieter”.",
            device=name,
        )
        return Refusal(why, "hardware")
    is_up, top = asked.step(1) > 0, _top(situation)
    is_unsure = situation.busy or VOLUME.name in situation.doubted
    if is_up and top < 100 and (now is None or is_unsure or now + _LARGEST_STEP > top):
        return _a_step_too_far(situation)
    if is_up and now == 100:
        return Refusal(say("{device} is all the way up already.", device=name))
    if not is_up and now == 0:
        return Refusal(say("{device} is all the way down already.", device=name))
    expect = Expectation({} if now is None else {VOLUME.name: now}, direction=1 if is_up else -1)
    if is_up:
        return Instruction(
            say("Turning {device} up one step.", device=name), Call("volume_up"), expect
        )
    return Instruction(
        say("Turning {device} down one step.", device=name), Call("volume_down"), expect
    )


def before_speaking(situation: Situation[Loudness]) -> Instruction | Refusal | None:
    """The step that brings a player under its top volume, if it has been turned up past it."""
    now, top = as_number(situation.state.get(VOLUME.name)), _top(situation)
    ceiling = top + _LARGEST_STEP / 2  # Its nearest step to the top may be a little over.
    if now is None or now < ceiling:
        return None
    about = {"device": situation.name, "top": VOLUME.show(top)}
    if not situation.report.supports(_SET):
        why = say("{device} is louder than the top volume, {top}. Turn it down first.", **about)
        return Refusal(why)
    return Instruction(
        say("First I'm turning {device} down to the top volume, {top}.", **about),
        Call("volume_set", {"volume_level": top / 100}),
        Expectation({VOLUME.name: ceiling}, direction=-1),
    )


def _may_be_a_channel(said: Utterance, arguments: Mapping[str, Any]) -> Message | None:
    is_bare = not said.has("volume", "sound", "%", "percent", "up", "down", "half", "max")
    return (
        say("Do you mean the volume?")
        if said.has("tv") and is_bare and "volume" in arguments
        else None
    )


def volume_action(**rest: Any) -> Action:
    to_a_level = percentage(
        VOLUME,
        _set_level,
        ability=say_in("ability", "set its volume"),
        offered=lambda report: report.supports(_SET | _STEP),
        doubt=_may_be_a_channel,
        span=lambda situation: (
            None if _only_steps(situation.report) else Span(0, _top(situation), 1)
        ),
        example="set {} volume to 20",
        **rest,
    )

    def decide(situation: Situation[Loudness], asked: Amount) -> Instruction | Refusal:
        report, state = situation.report, situation.state
        if asked.change and VOLUME.name not in state and state.get(POWER.name) == "off":
            return Refusal(say("{device} is off. Turn it on first.", device=situation.name))
        has_no_level = asked.change and VOLUME.name not in state and report.supports(_STEP)
        if _only_steps(report) or has_no_level:
            return _take_a_step(situation, asked)
        return to_a_level.decide(situation, asked)

    buttons = (
        Button(say_in("button", "Quieter"), {"change": "down"}, shown=_only_steps),
        Button(say_in("button", "Louder"), {"change": "up"}, shown=_only_steps),
    )
    return replace(to_a_level, decide=decide, controls=(*to_a_level.controls, *buttons))
