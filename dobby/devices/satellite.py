"""A voice satellite, as somewhere to speak. What people say to it arrives by `channels/voice/`."""

from typing import Any

from dobby.devices.declaration import DeviceType, Situation, having, read_one_of
from dobby.devices.fields import Field, by_english
from dobby.devices.speech import Announcement, announce_action, announcing
from dobby.values.decisions import Call, Expectation, Instruction
from dobby.wording import say, say_in

ACTIVITY = Field(
    "activity",
    say_in("reading", "activity"),
    words=by_english(
        say_in("state", "idle"),
        say_in("state", "listening"),
        say_in("state", "processing"),
        say_in("state", "responding"),
    ),
    claims={"listening": ("listening",)},
    lively=("listening", "processing", "responding"),
)
_ANNOUNCE = 1  # AssistSatelliteEntityFeature


def speaking(message: str) -> Call:
    """It uses its own pipeline's voice. Home Assistant answers once it has finished speaking."""
    return Call("announce", {"message": message})


def _announce(situation: Situation[Any], asked: Announcement) -> Instruction:
    began = say("{device} began to speak", device=situation.name)
    return Instruction(
        announcing(asked.message, situation.name),
        speaking(asked.message),
        Expectation({ACTIVITY.name: "responding"}, means=began),
    )


SATELLITE = DeviceType(
    name="satellite",
    label=say_in("type of device", "voice satellite"),
    plural=say_in("type of device", "voice satellites"),
    icon="M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
    also=("assist_satellite", "voice_satellite"),
    domains=("assist_satellite",),
    takes_the_rest=True,
    nouns=("satellite", "assistant"),
    fields=(ACTIVITY,),
    read=read_one_of(ACTIVITY.name, "idle", "listening", "processing", "responding"),
    actions=(announce_action(_announce, offered=having(_ANNOUNCE)),),
)
TYPES = [SATELLITE]
