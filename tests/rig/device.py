"""One device's state machine, with no thread, socket or database."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

from dobby.control import events
from dobby.control.tracker import Tracker, TrackerState
from dobby.devices.registry import TYPES
from dobby.record.entries import Acceptance, Ending
from dobby.values.locale import Moment
from dobby.values.reports import Report
from dobby.values.requests import Asker, Channel, Request
from dobby.values.units import Scale
from tests.rig.house import bare_house, parsed

START = datetime(2026, 3, 1, tzinfo=UTC)


def request(device, action, arguments=None, **changes):
    fields = {
        "id": uuid4(),
        "at": START,
        "deadline": START + timedelta(days=9999),
        "asker": Asker("alex", "Alex"),
        "channel": Channel.CARD,
        "as_words": False,
        "cause": None,
        "batch": uuid4(),
    }
    return Request(device=device, action=action, arguments=arguments or {}, **fields | changes)


class Bench:
    """Feeds one device's tracker with reports and commands, and keeps its effects."""

    def __init__(self, kind, *, house="F", home_assistant=None, **settings):
        entity = f"{TYPES[kind].domains[0]}.it"
        devices = {"it": {"type": kind, "entity": entity, "name": "thing", **settings}}
        self.device = parsed(bare_house(devices=devices)).devices["it"]
        self.scales = events.Scales(Scale(house), Scale(home_assistant or house))
        self.now, self.effects = 0.0, []
        self.revive(TrackerState())

    def revive(self, memory):
        self.tracker = Tracker("it", self.device, memory)
        self.tell(self.scales)

    def tell(self, event):
        self.step = self.tracker.handle(
            event, Moment(START + timedelta(seconds=self.now), self.now)
        )
        self.effects += self.step.effects
        return self.step.effects

    def hear(self, state, origin=None, **attributes):
        self.tell(events.Heard(Report(state, attributes, self.scales.calls, origin)))
        return self

    def hear_part(self, role, state, **attributes):
        self.tell(events.Heard(Report(state, attributes, self.scales.calls), role))
        return self

    def wait(self, seconds):
        self.now += seconds
        self.tell(events.Tick())

    @property
    def state(self):
        return self.step.reading.state

    @property
    def actions(self):
        return [action.name for action in self.step.reading.offered(self.device)]

    def decide(self, action, **arguments):
        """An instruction or a refusal."""
        self.request = request("it", action, arguments)
        decided = self.of(events.Decided, self.tell(events.Decide(self.request)))[0].decision
        return decided.instruction if isinstance(decided, Acceptance) else decided

    def command(self, action, **arguments):
        instruction = self.decide(action, **arguments)
        for send in self.of(events.Send, self.tell(events.Cleared(self.request, instruction))):
            self.tell(events.Sent(self.request.id, send.is_last))
        return self.request.id

    @property
    def calls(self):
        return [(send.call.service, dict(send.call.data)) for send in self.of(events.Send)]

    def reason(self, command):
        return str([ending.reason for ending in self.of(Ending) if ending.command == command][-1])

    def answer(self, command, error=None):
        self.tell(events.Answered(command, error))

    def of(self, kind, effects=None):
        return [e for e in (self.effects if effects is None else effects) if isinstance(e, kind)]

    def outcomes(self, command):
        return [ending.outcome for ending in self.of(Ending) if ending.command == command]

    @property
    def on_card(self):
        return [asked.outcome or "pending" for asked in self.step.reading.asked]
