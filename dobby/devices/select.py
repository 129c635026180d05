"""A choice from a list that Home Assistant gives: a select, or its helper."""

from collections.abc import Collection

from dobby.devices.actions import choose
from dobby.devices.declaration import DeviceType, Step
from dobby.devices.fields import Field, own_options, set_to
from dobby.values.reports import Report, State, Value
from dobby.values.units import Scale
from dobby.wording import say_in

OPTION = Field("option", say_in("reading", "option"), says=set_to, values=own_options)


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    return {OPTION.name: None if report.state == "unknown" else report.state}


def restore(state: State, fields: Collection[str]) -> list[Step]:
    name = OPTION.name
    return [("set_option", {name: state[name]})] if name in fields and name in state else []


TYPES = [
    DeviceType(
        name="select",
        label=say_in("type of device", "selector"),
        plural=say_in("type of device", "selectors"),
        icon="M3 7h18v10H3zM14 11l2 2 2-2M6 12h4",
        also=("input_select", "selector"),
        domains=("select", "input_select"),
        takes_the_rest=True,
        nouns=("selector", "dropdown"),
        fields=(OPTION,),
        read=read,
        actions=(
            choose(
                OPTION,
                "options",
                "select_option",
                "option",
                phrases=("(select|choose|pick) <option:option> (for|on|as|in) <name>",),
                minor=False,
            ),
        ),
        # One on which nothing has been chosen yet can still be set.
        is_assumed=lambda report: report.assumed or report.state == "unknown",
        restore=restore,
    )
]
