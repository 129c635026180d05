"""What to expect of a number, from hardware that has steps of its own."""

from collections.abc import Mapping
from typing import Any

from dobby.devices.declaration import Situation
from dobby.devices.fields import Field
from dobby.values.decisions import Expectation
from dobby.values.reports import Value, as_number
from dobby.values.units import with_unit
from dobby.wording import Message, say


def expect_near(
    situation: Situation[Any],
    field: Field,
    wanted: float,
    *,
    rounding: float,
    same_within: float = 0,
    beside: Mapping[str, Value | None] = {},
) -> Expectation:
    """Expect `wanted` in `field`, or a move to within `rounding` of it, and the values `beside`.

    A device that rests at its nearest step already will report nothing. That is known to be so if
    it reads within `same_within`, or if it has rounded this number to that reading before.
    """
    name, now = field.name, as_number(situation.state.get(field.name))
    gap = None if now is None else abs(now - wanted)
    nearest: dict[str, tuple[Value, ...]] = {}
    if (
        now is not None
        and gap
        and (gap <= same_within or situation.roundings.rounds_to(name, wanted, now))
    ):
        nearest[name] = (now,)
    return Expectation(
        {**beside, name: wanted},
        rounding={name: rounding},
        nearest=nearest,
        may_not_move=gap is not None and gap <= min(rounding, max(1, rounding / 2)),
    )


def nearest_step(sent: float, asked: float, unit: str) -> Message:
    """Such as "45%, its nearest step to 47%"."""
    return say(
        "{value}, its nearest step to {asked}",
        value=with_unit(sent, unit),
        asked=with_unit(asked, unit),
    )


def changed_by(
    situation: Situation[Any], field: Field, now: float, change: float, step: float
) -> float:
    """`now` plus `change`, or plus as much more as it takes to reach the device's next step."""
    if 0 < abs(change) < step:
        change = step if change > 0 else -step
    return now + situation.roundings.change_that_moves(field.name, now, change)
