"""A button in Home Assistant, or its helper. Dobby cannot see what it does."""

from dobby.devices.actions import press
from dobby.devices.declaration import DeviceType
from dobby.devices.running import STATUS, read_ready
from dobby.values.decisions import Call, Expectation
from dobby.wording import say, say_in

TYPES = [
    DeviceType(
        name="button",
        label=say_in("type of device", "button"),
        plural=say_in("type of device", "buttons"),
        icon="M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0",
        also=("input_button",),
        domains=("button", "input_button"),
        takes_the_rest=True,
        nouns=("button",),
        fields=(STATUS,),
        read=read_ready,
        actions=(
            press(
                "press",
                say_in("button", "Press"),
                lambda device: say("Pressing {device}.", device=device),
                Call("press"),
                Expectation({}),
                ability=say_in("ability", "press it"),
                phrases=("(press|push|tap|trigger) <name>",),
                example="press {}",
                in_words=lambda device, _: say_in("request", "press {device}", device=device),
                destructive=True,
            ),
        ),
        runs_by_name=True,
        opaque=True,
    )
]
