"""A humidity to hold, for a humidifier or a thermostat that has one."""

from collections.abc import Callable
from typing import Any

from dobby.devices.declaration import Action, Situation, Span
from dobby.devices.fields import Field
from dobby.devices.levels import SET, Ranged, allowed, out_of_range, percentage
from dobby.devices.rounding import expect_near, nearest_step
from dobby.values.decisions import Call, Instruction, Refusal
from dobby.values.reports import Report
from dobby.wording import Message, say, say_in

_USUAL_STEP = 5  # Many move by this and do not say so.


def _hardware(report: Report) -> tuple[float, float]:
    return report.number("min_humidity") or 0, report.number("max_humidity") or 100


def _step(report: Report) -> float | None:
    step = report.number("target_humidity_step")
    return step if step and step >= 1 else None


def humidity_to_hold(
    field: Field,
    says: Callable[[Message, Message], Message],
    *,
    limited: Callable[[Situation[Ranged]], Situation[Ranged]] = lambda situation: situation,
    **rest: Any,
) -> Action:
    """The action. `says` takes the device and the value. `limited` gives the range that applies."""

    def decide(situation: Situation[Ranged], asked: int) -> Instruction | Refusal:
        hardware, step = _hardware(situation.report), _step(situation.report)
        if refusal := out_of_range(limited(situation), hardware, asked, "%"):
            return refusal
        low, high = allowed(limited(situation), hardware)
        # Home Assistant passes any number on, whatever step the device has declared.
        count = int((hardware[1] - hardware[0]) // (step or 1))
        steps = (round(hardware[0] + n * (step or 1)) for n in range(min(count, 100) + 1))
        inside = [level for level in steps if low <= level <= high]
        if not inside:
            return Refusal(
                say("{device} has no setting in its range.", device=situation.name), "range"
            )
        sent = min(inside, key=lambda level: abs(level - asked))
        shown = field.show(sent) if sent == asked else nearest_step(sent, asked, "%")
        return Instruction(
            says(situation.name, shown),
            Call("set_humidity", {"humidity": sent}),
            expect_near(situation, field, sent, rounding=1 if step else _USUAL_STEP),
        )

    def span(situation: Situation[Ranged]) -> Span | None:
        low, high = allowed(limited(situation), _hardware(situation.report))
        return Span(low, high, _step(situation.report) or 1) if low <= high else None

    number = f"<{field.name}>"
    return percentage(
        field,
        decide,
        ability=say_in("ability", "set the humidity to hold"),
        span=span,
        step=_USUAL_STEP,
        phrases=(
            f"[{SET}] ([the] [target] humidity [(of|on) <device>]|<device> humidity)"
            f" [up|down] [to] {number} [%|percent]",
            f"{SET} <name> to {number} (%|percent) humidity",
        ),
        **rest,
    )
