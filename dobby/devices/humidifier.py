"""A humidifier or a dehumidifier."""

from dobby.devices.actions import choose
from dobby.devices.declaration import DeviceType, Situation, Span
from dobby.devices.fields import Field, text_of
from dobby.devices.levels import SET, Ranged, allowed, out_of_range, percentage
from dobby.devices.power import HALT, POWER, RUN, restorer
from dobby.devices.sensors import HUMIDITY
from dobby.values.plans import Call, Expectation, Plan, Refusal
from dobby.values.reports import Report, Value
from dobby.values.units import Scale

TARGET = Field("target", says="set to {}", unit="%", asks=("what is <device> set (to|at)",))
MODE = Field("mode", says="in {} mode")


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("on", "off"):
        return {}
    return {
        POWER.name: report.state,
        TARGET.name: report.number("humidity"),
        HUMIDITY.name: report.number("current_humidity"),
        MODE.name: text_of(report, "mode"),
    }


def _hardware(report: Report) -> tuple[float, float]:
    return report.number("min_humidity") or 0, report.number("max_humidity") or 100


def set_target(situation: Situation[Ranged], percent: int) -> Plan | Refusal:
    return out_of_range(situation, _hardware(situation.report), percent, "%") or Plan(
        f"Setting {situation.name} to {percent}%.",
        Call("set_humidity", {"humidity": percent}),
        Expectation({TARGET.name: percent}),
    )


def _span(situation: Situation[Ranged]) -> Span | None:
    low, high = allowed(situation, _hardware(situation.report))
    step = situation.report.number("target_humidity_step") or 1
    return Span(low, high, step) if low <= high else None


TYPES = [
    DeviceType(
        name="humidifier",
        icon="M6 13h12l-1 8H7zM9 3c-2 2 2 4 0 6M15 3c-2 2 2 4 0 6",
        also=("dehumidifier",),
        domains=("humidifier",),
        takes_the_rest=True,
        nouns=("humidifier",),
        fields=(POWER, TARGET, HUMIDITY, MODE),
        read=read,
        settings=Ranged,
        actions=(
            RUN,
            HALT,
            percentage(
                TARGET,
                set_target,
                does="Set the humidity to hold",
                span=_span,
                step=5,
                phrases=(
                    f"[{SET}] ([the] [target] humidity [(of|on) <device>]|<device> humidity)"
                    " [up|down] to <target> [%|percent]",
                    f"{SET} <name> to <target> (%|percent) humidity",
                ),
                example="set {} to 45%",
            ),
            choose(MODE, "available_modes", "set_mode", "mode", feature=1, escapes_limits=True),
        ),
        restore=restorer(target="set_target", mode="set_mode"),
        in_scenes=True,
    )
]
