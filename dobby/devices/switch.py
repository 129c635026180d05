"""A plug or a relay."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from dobby.devices.declaration import Caption, DeviceType, Settings, Utterance, read_one_of
from dobby.devices.power import HALT, POWER, RUN, restorer
from dobby.wording import Message, say, say_in

_GETS_HOT = re.compile(
    r"(?i)(?<!t)heat|warm|radiator|towel|blanket|sauna|boiler|immersion|kettle|coffee|espresso"
    r"|\biron|straightener|tub\b|\bspa\b|stove|oven|fire(?! ?(tv|stick|wall))"
)


class SwitchSettings(Settings):
    """Whether "all" reaches a switch, which could be feeding the freezer or the router."""

    in_all: Annotated[
        bool, Caption(say("Part of “all”"), say("“All” and “everything” may reach it"))
    ] = False


def _doubt(said: Utterance, _given: Mapping[str, Any]) -> Message | None:
    """To warm a thing up is to turn it on only if its name says that it gets hot."""
    is_to_warm = next(iter(said.words), "") in ("warm", "heat", "preheat")
    if not is_to_warm or _GETS_HOT.search(str(said.name)):
        return None
    request = say_in("request", "turn on {device}", device=said.name)
    return say("Shall I {commands}?", commands=request)


_RUN = replace(
    RUN,
    phrases=(*RUN.phrases, "((warm|heat) up|preheat) <name>|(warm|heat) <name> up"),
    doubt=_doubt,
)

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
        actions=(_RUN, HALT),
        restore=restorer(),
        settings=SwitchSettings,
        in_everything=True,
        in_scenes=True,
    )
]
