"""What scenes, scripts and buttons share: they are set off, and hold no state to set."""

from dobby.devices.fields import Field, by_english
from dobby.values.reports import Report, Value
from dobby.values.units import Scale
from dobby.wording import say_in

STATUS = Field(
    "status",
    say_in("reading", "status"),
    words=by_english(say_in("state", "ready"), say_in("state", "running")),
    claims={"running": ("running",)},
    lively=("running",),
)
RUN_PHRASES = (
    "(run|activate|start|trigger|launch|execute) <name>",
    "(turn|switch|put) (on <name>|<name> on)",
)


def read_ready(report: Report, _scale: Scale) -> dict[str, Value | None]:
    """Only a script is ever on. The others' state is the time of their last use, or unknown."""
    return {STATUS.name: "running" if report.state == "on" else "ready"}
