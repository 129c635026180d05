"""One of Home Assistant's scenes. What it holds is checked at each run, by `control/`."""

from dobby.devices.actions import press
from dobby.devices.declaration import DeviceType
from dobby.devices.running import RUN_PHRASES, STATUS, read_ready
from dobby.values.decisions import Call, Expectation
from dobby.wording import say, say_in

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
        actions=(
            press(
                "activate",  # The tool `scene_run` is for Dobby's own scenes.
                say_in("button", "Run"),
                lambda device: say("Running {device}.", device=device),
                Call("turn_on"),
                # Home Assistant stamps a scene as run whether or not any of its devices obeyed.
                Expectation({}),
                ability=say_in("ability", "run it"),
                phrases=RUN_PHRASES,
                example="run {}",
                in_words=lambda device, _: say_in("request", "run {device}", device=device),
            ),
        ),
        runs_by_name=True,
        has_members=True,
    )
]
