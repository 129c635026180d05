"""What the handlers have to hand."""

from dataclasses import dataclass

from aiohttp import web

from dobby.channels.web.access import Access
from dobby.control.dispatcher import Dispatcher
from dobby.readings.latest import Readings
from dobby.record.writer import Record
from dobby.talk.conversation import Conversation
from dobby.values.clock import Clock


@dataclass(frozen=True)
class Context:
    readings: Readings
    record: Record
    dispatcher: Dispatcher
    conversation: Conversation
    access: Access
    clock: Clock


CONTEXT = web.AppKey("context", Context)
