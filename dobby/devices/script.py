"""One of Home Assistant's scripts. Dobby cannot see what it does."""

from dobby.devices.actions import press
from dobby.devices.declaration import DeviceType
from dobby.devices.running import RUN_PHRASES, STATUS, read_ready
from dobby.values.decisions import Call, Expectation
from dobby.wording import say, say_in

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
        actions=(
            press(
                "run",
                say_in("button", "Run"),
                lambda device: say("Running {device}.", device=device),
                Call("turn_on"),
                Expectation({}),
                ability=say_in("ability", "run it"),
                phrases=RUN_PHRASES,
                example="run {}",
                in_words=lambda device, _: say_in("request", "run {device}", device=device),
                destructive=True,
            ),
        ),
        runs_by_name=True,
        opaque=True,
    )
]
