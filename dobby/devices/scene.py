"""One of Home Assistant's scenes. What it holds is checked at each run, by `control/`."""

from dobby.devices.declaration import DeviceType
from dobby.devices.running import STATUS, read_ready, run_action
from dobby.wording import say_in

TYPES = [
    DeviceType(
        name="scene",
        label=say_in("type of device", "scene"),
        plural=say_in("type of device", "scenes"),
        icon="M10 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
        domains=("scene",),
        takes_the_rest=True,
        nouns=("scene",),
        fields=(STATUS,),
        read=read_ready,
        actions=(run_action("activate"),),  # The tool `scene_run` is for Dobby's own scenes.
        runs_by_name=True,
        has_members=True,
    )
]
