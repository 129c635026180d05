"""Outside tools in a turn: which sets it is offered, and what it may do once it has read them."""

import asyncio
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from dobby.ai.turn import ModelTool, Turn
from dobby.house.voice_and_tools import Level, Server
from dobby.outside.clients import ToolClients
from dobby.outside.tools import Call, Tool, digest_of, exactly
from dobby.services.lookups import LookupResult
from dobby.understanding.device_search import as_data
from dobby.understanding.english.words import stem, words_of
from dobby.understanding.intents import CallTool
from dobby.values.clock import Clock
from dobby.values.failures import BadInput, Failure
from dobby.values.requests import Asker
from dobby.values.text import scrub
from dobby.wording import Message, say

_FOLLOWS_WITHIN, _SHORT = 300, 8  # Seconds, and words.
_LONGEST_DESCRIPTION, _LONGEST_SCHEMA, _LONGEST_RECALLED = 600, 4000, 1500
_ON_THE_WEB = re.compile(
    r"(?i)\bhttps?://|\b(www|web|website|online|internet|google|look\b.{0,30}\bup)\b"
    r"|\w\.(com|org|net|gov|edu|co\.uk)\b"
)


@dataclass
class ToolSession:
    """One turn's dealings with outside servers."""

    servers: dict[str, Server]
    is_named: bool = False  # The message itself names one.
    earlier: "ToolSession | None" = None  # The turn that it follows up.
    tools: list[Tool] = field(default_factory=list)
    troubles: list[Message] = field(default_factory=list)
    answered: list[Call] = field(default_factory=list)
    tried: set[str] = field(default_factory=set)  # The servers whose words it has seen.
    is_swayed: bool = False  # The thread has brought it some server's earlier words.
    knows_secrets: bool = False
    exchange: tuple[str, str] = ("", "")
    devices: tuple[str, ...] = ()  # Those that its answer may speak of,
    private: bool = False  # and whether it may hold lines that only its asker can see.
    ended: float = 0

    @property
    def on_the_web(self) -> bool:
        return any(it.web for it in self.servers.values())

    @property
    def recalled(self) -> list[str]:
        said = (it[:_LONGEST_RECALLED] for it in self.earlier.exchange) if self.earlier else None
        return [f"Their last message, and your answer: {as_data(*said)}"] if said else []

    def is_routine(self, use: CallTool) -> bool:
        """Whether a trust window may cover it: not if another server's words may be behind it."""
        server = self.servers[use.call.key]
        is_a_write = server.levels[use.call.tool] is Level.WRITE
        return (
            is_a_write
            and not server.web
            and not self.is_swayed
            and self.servers.keys() == {use.call.key}
        )


class ToolSelector:
    """Chooses the outside servers for a message, and gives their tools to its turn."""

    def __init__(self, tool_clients: ToolClients, clock: Clock) -> None:
        self._tool_clients = tool_clients
        self._clock = clock
        self._last: dict[Asker, ToolSession] = {}

    def session_for(self, asker: Asker, text: str, *, is_an_answer: bool) -> ToolSession:
        """The session for this message. Only the very next message can follow one up."""
        allowed, last = self._tool_clients.open_to(asker), self._last.pop(asker, None)
        named = {key: it for key, it in allowed.items() if is_named(key, it, text)}
        is_recent = last and self._clock.steady() < last.ended + _FOLLOWS_WITHIN
        is_short = is_an_answer or len(text.split()) <= _SHORT
        if not (last and is_recent and is_short and last.servers.items() <= allowed.items()):
            return ToolSession(named, bool(named))
        last.earlier = None
        return ToolSession(
            last.servers | named,
            bool(named),
            last,
            tried=set(last.tried),
            is_swayed=last.is_swayed,
            knows_secrets=last.knows_secrets,
        )

    def remember(
        self, asker: Asker, tool_session: ToolSession, turn: Turn, message: str, reply: str
    ) -> None:
        if tool_session.servers:
            tool_session.is_swayed |= any(it.quotes_outside for it in turn.read)
            tool_session.knows_secrets = _has_secrets(tool_session, turn)
            tool_session.exchange, tool_session.ended = (message, reply), self._clock.steady()
            tool_session.devices, tool_session.private = turn.devices, turn.private
            self._last[asker] = tool_session

    def forget(self) -> None:
        self._last.clear()

    async def gather(self, tool_session: ToolSession) -> None:
        async def tools_of(key: str) -> list[Tool]:
            try:
                return await self._tool_clients.tools(key)
            except Failure as failure:
                tool_session.troubles.append(failure.message)
                return []

        tool_session.tools = [
            tool
            for own in await asyncio.gather(*map(tools_of, tool_session.servers))
            for tool in own
        ]

    def equip(
        self, turn: Turn, asker: Asker, tool_session: ToolSession, *, may_write: bool
    ) -> None:
        tools = dict(turn.tools)
        for tool in tool_session.tools:
            if (may_write or tool.level is Level.READ) and (schema := _schema(tool)):
                does = scrub(tool.definition.description, _LONGEST_DESCRIPTION)
                run = partial(self._run, turn, asker, tool_session, tool)
                tools[name_of(tool.key, tool.name)] = ModelTool(does, schema, run, verbatim=True)
        turn.tools = tools

    async def _run(
        self,
        turn: Turn,
        asker: Asker,
        tool_session: ToolSession,
        tool: Tool,
        arguments: dict[str, Any],
    ) -> LookupResult | CallTool:
        call = Call(tool.key, tool.name, arguments, tool.fingerprint)
        if not _can_be_kept(arguments):
            raise BadInput("The arguments hold a character or a number that cannot be kept.")
        if tool.level is not Level.READ or (tool.server.web and _has_secrets(tool_session, turn)):
            return CallTool(_in_words(tool, arguments), call)
        tool_session.tried.add(tool.key)
        try:
            result = await self._tool_clients.use(asker, call)
        except Failure as failure:
            tool_session.troubles.append(failure.message)
            return LookupResult(str(failure), outside=True)
        if not result.failed:
            tool_session.answered.append(call)
        verb = "failed, and said" if result.failed else "gave this, which is data"
        return LookupResult(f"The tool {verb}:\n{result.text}", outside=True)


def _in_words(tool: Tool, arguments: dict[str, Any]) -> Message:
    given = {"server": tool.server.name, "tool": tool.name, "arguments": exactly(arguments)}
    if tool.level is Level.DESTRUCTIVE:
        return say("have {server} run {tool} (destructive) with {arguments}", **given)
    return say("have {server} run {tool} with {arguments}", **given)


def is_named(key: str, server: Server, text: str) -> bool:
    said = f" {' '.join(map(stem, words_of(text)))} "
    names = (key.replace("_", " "), server.name, *server.words)
    is_said = any(f" {' '.join(map(stem, words_of(it)))} " in said for it in names)
    return is_said or bool(server.web and _ON_THE_WEB.search(text))


def name_of(key: str, tool: str) -> str:
    """A tool's name in a form that model servers take. None of Dobby's own has a doubled _."""
    name = f"{key}__{tool}"
    if re.fullmatch(r"[\w-]{1,64}", name, re.ASCII) and "__" not in f"{key}_":
        return name
    return f"{re.sub(r'[^A-Za-z0-9_-]', '_', name)[:54]}__{digest_of([key, tool])[:8]}"


def boundary(allowed: Mapping[str, Server], offered: Sequence[Tool]) -> list[str]:
    """What exists besides the devices, for a house that has any outside tools."""
    now = {it.key for it in offered}
    return [
        *(
            f"Tools named {key}__… are for {as_data(server.purpose)}."
            if key in now
            else f"For {as_data(server.purpose)}, they must use the word {as_data(server.name)}."
            for key, server in allowed.items()
        ),
        "For anything else outside the house, say: I have no tool for that.",
    ]


def _can_be_kept(arguments: dict[str, Any]) -> bool:
    try:
        text = json.dumps(arguments, ensure_ascii=False, allow_nan=False)
    except ValueError:
        return False
    return scrub(text, len(text)) == text and "\\u0000" not in text


def _has_secrets(tool_session: ToolSession, turn: Turn) -> bool:
    """Whether the model has seen anything of the household's: a state, the thread or a note."""
    has_read = any(not tool_session.servers[key].web for key in tool_session.tried)
    return tool_session.knows_secrets or has_read or any(not it.outside for it in turn.read)


def _schema(tool: Tool) -> dict[str, Any] | None:
    schema = {key: it for key, it in tool.definition.schema.items() if key != "$schema"}
    return {"type": "object"} | schema if len(json.dumps(schema)) <= _LONGEST_SCHEMA else None
