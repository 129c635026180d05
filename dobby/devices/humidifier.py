"""A humidifier or a dehumidifier."""

from dobby.devices.actions import choose, setting_to
from dobby.devices.declaration import DeviceType
from dobby.devices.fields import Field, in_mode, set_to, text_of
from dobby.devices.humidity import humidity_to_hold
from dobby.devices.levels import Ranged
from dobby.devices.power import HALT, POWER, RUN, restorer
from dobby.devices.sensors import HUMIDITY
from dobby.values.reports import Report, Value
from dobby.values.units import Scale
from dobby.wording import say_in

TARGET = Field(
    "target",
    say_in("reading", "target"),
    says=set_to,
    unit="%",
    asks=("what is <device> set (to|at)",),
)
MODE = Field("mode", say_in("reading", "mode"), says=in_mode)


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("on", "off"):
        return {}
    return {
        POWER.name: report.state,
        TARGET.name: report.number("humidity"),
        HUMIDITY.name: report.number("current_humidity"),
        MODE.name: text_of(report, "mode"),
    }


TYPES = [
    DeviceType(
        name="humidifier",
        label=say_in("type of device", "humidifier"),
        plural=say_in("type of device", "humidifiers"),
        icon="M6 13h12l-1 8H7zM9 3c-2 2 2 4 0 6M15 3c-2 2 2 4 0 6",
        also=("dehumidifier",),
        domains=("humidifier",),
        takes_the_rest=True,
        nouns=("humidifier",),
        fields=(POWER, TARGET, HUMIDITY, MODE),
        read=read,
        senses_room=True,
        settings=Ranged,
        actions=(
            RUN,
            HALT,
            humidity_to_hold(TARGET, setting_to, example="set {} to 45%"),
            choose(MODE, "available_modes", "set_mode", "mode", feature=1, escapes_limits=True),
        ),
        restore=restorer(target="set_target", mode="set_mode"),
        leading=(POWER.name, MODE.name),
        in_scenes=True,
    )
]
