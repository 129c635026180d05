"""A player's volume: to a level, or a step at a time where that is all it can do."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from pydantic import Field as Described

from dobby.devices.declaration import Action, Button, Limits, Number, Said, Situation, Span
from dobby.devices.fields import Field
from dobby.devices.levels import Amount, percentage
from dobby.devices.power import POWER
from dobby.devices.rounding import expect_near
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report, as_number
from dobby.values.text import capital
from dobby.wording.figures import figure

VOLUME = Field(
    "volume",
    says="at volume {}",
    unit="%",
    asks=("what is (the volume [(of|on) <device>]|<device> volume)", "how loud is <device>"),
)
_SET, _STEP = 4, 1024  # MediaPlayerEntityFeature
_LARGEST_STEP = 7  # Some count to 15, and round down.


class Loudness(Limits):
    max_volume: Number | None = Described(
        None, ge=0, le=100, description="The top volume, in percent"
    )

    def within(self, stricter: Self) -> Self:
        tops = [top for top in (self.max_volume, stricter.max_volume) if top is not None]
        return self.model_copy(update={"max_volume": min(tops, default=None)})


def _top(situation: Situation[Loudness]) -> float:
    return 100 if situation.settings.max_volume is None else situation.settings.max_volume


def _only_steps(report: Report) -> bool:
    return report.supports(_STEP) and not report.supports(_SET)


def _set_level(situation: Situation[Loudness], percent: int) -> Instruction | Refusal:
    name, now = situation.name, as_number(situation.state.get(VOLUME.name))
    # Turning it down is always allowed, even if that does not get it under the top yet.
    if percent > _top(situation) and not (now is not None and percent < now):
        top = f"{situation.whose} top volume for {name}"
        return Refusal(
            f"{percent}% is over {top}. Choose up to {figure(_top(situation))}%.", "range"
        )
    expect = expect_near(situation, VOLUME, percent, rounding=_LARGEST_STEP)
    return Instruction(
        f"Setting {name} to volume {percent}%.",
        Call("volume_set", {"volume_level": percent / 100}),
        # No player reports a volume while it is off, and some never do.
        replace(expect, optional=(VOLUME.name,) if now is None else ()),
    )


def _take_a_step(situation: Situation[Loudness], asked: Amount) -> Instruction | Refusal:
    name, now = situation.name, as_number(situation.state.get(VOLUME.name))
    if not asked.change:
        why = f"{capital(name)} only goes up or down a step at a time. Say “louder” or “quieter”."
        return Refusal(why, "hardware")
    is_up, top = asked.step(1) > 0, _top(situation)
    is_unsure = situation.busy or VOLUME.name in situation.doubted
    if is_up and top < 100 and (now is None or is_unsure or now + _LARGEST_STEP > top):
        limit = f"{situation.whose} top volume for {name}, {figure(top)}%"
        return Refusal(f"One more step could go over {limit}. Use its own remote.", "range")
    way = "up" if is_up else "down"
    if now == (100 if is_up else 0):
        return Refusal(f"{capital(name)} is all the way {way} already.")
    expect = Expectation({} if now is None else {VOLUME.name: now}, direction=1 if is_up else -1)
    return Instruction(f"Turning {name} {way} one step.", Call(f"volume_{way}"), expect)


def _may_be_a_channel(said: Said, arguments: Mapping[str, Any]) -> str | None:
    is_bare = not said.has("volume", "sound", "%", "percent", "up", "down", "half", "max")
    return (
        "Do you mean the volume?" if said.has("tv") and is_bare and "volume" in arguments else None
    )


def volume_action(**rest: Any) -> Action:
    to_a_level = percentage(
        VOLUME,
        _set_level,
        does="Set its volume",
        offered=lambda report: report.supports(_SET | _STEP),
        doubt=_may_be_a_channel,
        span=lambda it: None if _only_steps(it.report) else Span(0, _top(it), 1),
        example="set {} volume to 20",
        **rest,
    )

    def decide(situation: Situation[Loudness], asked: Amount) -> Instruction | Refusal:
        report, state = situation.report, situation.state
        if asked.change and VOLUME.name not in state and state.get(POWER.name) == "off":
            return Refusal(f"{capital(situation.name)} is off. Turn it on first.")
        has_no_level = asked.change and VOLUME.name not in state and report.supports(_STEP)
        if _only_steps(report) or has_no_level:
            return _take_a_step(situation, asked)
        return to_a_level.decide(situation, asked)

    buttons = (
        Button("Quieter", {"change": "down"}, shown=_only_steps),
        Button("Louder", {"change": "up"}, shown=_only_steps),
    )
    return replace(to_a_level, decide=decide, controls=(*to_a_level.controls, *buttons))
