"""A plug or a relay."""

from typing import Annotated

from dobby.devices.declaration import Caption, DeviceType, Settings, read_one_of
from dobby.devices.power import HALT, POWER, RUN, restorer
from dobby.wording import say, say_in


class SwitchSettings(Settings):
    """Whether "all" reaches a switch, which could be feeding the freezer or the router."""

    in_all: Annotated[
        bool, Caption(say("Part of “all”"), say("“All” and “everything” may reach it"))
    ] = False


TYPES = [
    DeviceType(
        name="switch",
        label=say_in("type of device", "switch"),
        plural=say_in("type of device", "switches"),
        icon="M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
        also=("plug", "outlet"),
        domains=("switch", "input_boolean"),
        takes_the_rest=True,
        nouns=("switch", "plug", "outlet", "socket"),
        fields=(POWER,),
        read=read_one_of(POWER.name, "on", "off"),
        actions=(RUN, HALT),
        restore=restorer(),
        settings=SwitchSettings,
        in_everything=True,
        in_scenes=True,
    )
]
