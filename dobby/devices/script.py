"""One of Home Assistant's scripts. Dobby cannot see what it does."""

from dobby.devices.declaration import DeviceType
from dobby.devices.running import STATUS, read_ready, run_action
from dobby.wording import say_in

TYPES = [
    DeviceType(
        name="script",
        label=say_in("type of device", "script"),
        plural=say_in("type of device", "scripts"),
        icon="M6 3h9l4 4v14H6zM10 10l5 3-5 3z",
        domains=("script",),
        takes_the_rest=True,
        nouns=("script",),
        fields=(STATUS,),
        read=read_ready,
        actions=(run_action("run", destructive=True),),
        runs_by_name=True,
        opaque=True,
    )
]
