"""What the handlers have to hand."""

from dataclasses import dataclass, field

from aiohttp import web

from dobby.channels.pace import Pace
from dobby.channels.web.access import Access
from dobby.channels.web.revisions import Revisions
from dobby.control.dispatcher import Dispatcher
from dobby.house.model import House
from dobby.house.steward import Steward
from dobby.keeping.doctor import Doctor
from dobby.proposals.bindings import Bindings
from dobby.proposals.desk import Desk
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.record.favourites import Favourites
from dobby.record.writer import Record
from dobby.talk.agents import Agents
from dobby.talk.conversation import Conversation
from dobby.talk.mind import Mind
from dobby.talk.registers import Registers
from dobby.values.clock import Clock
from dobby.values.loops import Loops
from dobby.values.tasks import Once


@dataclass(frozen=True)
class Context:
    readings: Readings
    record: Record
    dispatcher: Dispatcher
    conversation: Conversation
    access: Access
    clock: Clock
    steward: Steward
    desk: Desk
    bindings: Bindings
    started_with: House  # For what only applies after a restart.
    registers: Registers
    mind: Mind
    favourites: Favourites
    revisions: Revisions
    agents: Agents
    doctor: Doctor
    pace: Pace
    loops: Loops
    taps: Once[Line | None] = field(default_factory=Once)


CONTEXT = web.AppKey("context", Context)
