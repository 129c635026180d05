"""What scenes, scripts and buttons share: they are set off, and hold no state to set."""

from dobby.devices.actions import press
from dobby.devices.declaration import Action
from dobby.devices.fields import Field, by_english
from dobby.values.decisions import Call, Expectation
from dobby.values.reports import Report, Value
from dobby.values.units import Scale
from dobby.wording import say, say_in

STATUS = Field(
    "status",
    say_in("reading", "status"),
    words=by_english(say_in("state", "ready"), say_in("state", "running")),
    claims={"running": ("running",)},
    lively=("running",),
)
_RUN_PHRASES = (
    "(run|activate|start|trigger|launch|execute) <name>",
    "(turn|switch|put) (on <name>|<name> on)",
)


def read_ready(report: Report, _scale: Scale) -> dict[str, Value | None]:
    """Only a script is ever on. The others' state is the time of their last use, or unknown."""
    return {STATUS.name: "running" if report.state == "on" else "ready"}


def run_action(name: str, *, destructive: bool = False) -> Action:
    """It expects nothing: Home Assistant stamps a run whether or not any device obeyed."""
    return press(
        name,
        say_in("button", "Run"),
        lambda device: say("Running {device}.", device=device),
        Call("turn_on"),
        Expectation({}),
        ability=say_in("ability", "run it"),
        phrases=_RUN_PHRASES,
        example="run {}",
        in_words=lambda device, _: say_in("request", "run {device}", device=device),
        destructive=destructive,
    )
