"""A plug or a relay."""

from pydantic import Field as Described

from dobby.devices.declaration import DeviceType, Settings, one_of
from dobby.devices.power import HALT, POWER, RUN, restorer


class Marked(Settings):
    # A switch could be feeding anything: the freezer, the router, the fish tank.
    in_all: bool = Described(
        False, title="Part of “all”", description="“All” and “everything” may reach it"
    )

    def reached_by_all(self) -> bool:
        return self.in_all


TYPES = [
    DeviceType(
        name="switch",
        icon="M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
        also=("plug", "outlet"),
        domains=("switch", "input_boolean"),
        takes_the_rest=True,
        nouns=("switch", "plug", "outlet", "socket"),
        fields=(POWER,),
        read=one_of(POWER.name, "on", "off"),
        actions=(RUN, HALT),
        restore=restorer(),
        settings=Marked,
        in_everything=True,
        in_scenes=True,
    )
]
