"""An interpreter alone, on a house whose devices read as a test says."""

from dobby.readings.latest import Readings
from dobby.readings.reading import Reading
from dobby.understanding.intents import AskState, Confirm, RunCommands, SpeakerContext, WhichDevice
from dobby.understanding.interpreter import Interpreter
from dobby.values.locale import Locale
from dobby.values.reports import Report
from dobby.values.units import Scale
from tests.rig.clock import SkippingClock
from tests.rig.house import parsed, whole_house


class Talker:
    """Each keyword gives a device's state and attributes."""

    def __init__(self, house, **reports):
        self.readings = Readings(parsed(house), Locale(Scale.F))
        self.clock = SkippingClock()
        self.view = self.readings.view("alex")
        self.interpreter = Interpreter(self.view, self.clock)
        for key, (state, attributes) in reports.items():
            report = Report(state, attributes, Scale.F)
            read = self.view.house.devices[key].kind.state_of(report, {}, Scale.F)
            self.readings.publish(key, Reading(unknown=None, state=read, report=report))

    def understand(self, *sentences, room=None):
        """The last sentence's intent, with the others as what came before."""
        room, asked, recent = self.view.house.room_key(room), None, None
        for sentence in sentences:
            intent = self.interpreter.understand(sentence, SpeakerContext(room, asked, recent))
            asked = intent if isinstance(intent, WhichDevice | Confirm) else None
            recent = intent if isinstance(intent, RunCommands | AskState) else None
        return intent

    def does(self, *sentences, room=None):
        """The commands, written as "lamp set_brightness 40; fan turn_on"."""
        intent = self.understand(*sentences, room=room)
        return "; ".join(
            " ".join(
                [
                    it.device,
                    it.tool.action.name,
                    *(f"{v:g}" if isinstance(v, float) else v for v in it.arguments.values()),
                ]
            )
            for it in (intent.commands if isinstance(intent, RunCommands) else ())
        )


def whole_talker():
    """The whole pretend house, with the kitchen speaker playing."""
    player, modes = {"supported_features": 2**22 - 1, "volume_level": 0.3}, ["off", "heat", "cool"]
    return Talker(
        whole_house(),
        kitchen_speaker=("playing", player | {"supported_features": 2**23 - 1}),
        tv=("on", player),
        downstairs=("heat", {"hvac_modes": modes, "temperature": 68}),
        heat_pump=("heat", {"hvac_modes": modes, "temperature": 66}),
    )
