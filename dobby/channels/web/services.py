"""What the handlers have to hand."""

from dataclasses import dataclass, field

from aiohttp import web

from dobby.channels.mcp.tools import AgentTools
from dobby.channels.rate_limiter import RateLimiter
from dobby.channels.web.access import Access
from dobby.channels.web.card_revisions import CardRevisions
from dobby.control.dispatcher import Dispatcher
from dobby.conversation.mind import Mind
from dobby.conversation.pipeline import Conversation
from dobby.house.house_file import HouseFile
from dobby.house.model import House
from dobby.maintenance.doctor import Doctor
from dobby.proposals.bindings import Bindings
from dobby.proposals.service import Proposals
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.record.favourites import Favourites
from dobby.record.writer import Record
from dobby.services.standing import StandingItems
from dobby.values.clock import Clock
from dobby.values.loops import Loops
from dobby.values.tasks import Once


@dataclass(frozen=True)
class Services:
    readings: Readings
    record: Record
    dispatcher: Dispatcher
    conversation: Conversation
    access: Access
    clock: Clock
    house_file: HouseFile
    proposals: Proposals
    bindings: Bindings
    started_with: House  # For what only applies after a restart.
    standing: StandingItems
    mind: Mind
    favourites: Favourites
    revisions: CardRevisions
    agents: AgentTools
    doctor: Doctor
    rate_limiter: RateLimiter
    loops: Loops
    taps: Once[Line | None] = field(default_factory=Once)


SERVICES = web.AppKey("context", Services)
