"""A plug or a relay."""

from dobby.devices.declaration import DeviceType, one_of
from dobby.devices.power import POWER, TURN_OFF, TURN_ON

TYPES = [
    DeviceType(
        name="switch",
        domains=("switch", "input_boolean"),
        nouns=("switch", "plug", "outlet", "socket"),
        fields=(POWER,),
        read=one_of(POWER.name, "on", "off"),
        actions=(TURN_ON, TURN_OFF),
    )
]
