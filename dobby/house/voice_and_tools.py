"""The house file's sections for voice and for outside tools."""

import ipaddress
import re
import shlex
from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from dobby.devices.declaration import DeviceType
from dobby.devices.registry import TYPES
from dobby.host.secrets import is_withheld
from dobby.house import scalars
from dobby.house.scalars import Duration, Name, Names, Reference, References, choice_of
from dobby.house.sections import OwnLimits, Person, Role, Section
from dobby.values.text import Text
from dobby.wording import Message, say

VOICE = "(voice)"  # Whoever is speaking aloud. No person's id can be this.
TIMERS = "timers"  # Under `voice.may`, beside the types of device.


def _network(text: str) -> str:
    try:
        network = ipaddress.ip_network("127.0.0.1" if text == "localhost" else text, strict=False)
    except ValueError:
        raise ValueError(say("write Home Assistant's IP address, such as 192.168.1.20")) from None
    if not network.prefixlen:
        raise ValueError(say("that is every address there is. Write Home Assistant's own"))
    return str(network)


def is_open_to_a_voice(kind: DeviceType) -> bool:
    """Whether an owner may list it. Anybody within earshot has a voice, indoors or not."""
    return not (kind.secures or kind.for_adults or kind.opaque)


def _listable(value: object) -> str:
    """A type's name, from that or its plural, or else `timers`."""
    word = scalars.as_word(value)
    if word in (TIMERS, "timer"):
        return TIMERS
    for kind in TYPES.values():
        if word not in map(scalars.as_word, (kind.name, kind.label, kind.plural, *kind.also)):
            continue
        if not kind.actions:
            raise ValueError(say("{devices} take no commands. Remove it", devices=kind.plural))
        if not is_open_to_a_voice(kind):
            raise ValueError(
                say(
                    "a voice never commands {devices}, since anybody could be speaking. Remove it",
                    devices=kind.plural,
                )
            )
        return kind.name
    choices = [name for name, kind in TYPES.items() if kind.actions and is_open_to_a_voice(kind)]
    raise scalars.ValueErrorWithHint(
        say("“{value}” is not known here", value=str(value)[:60]),
        scalars.did_you_mean(word, [*choices, TIMERS]),
    )


class Voice(Section):
    """Who may connect as a voice assistant, and the rights of whoever speaks aloud."""

    role: Annotated[Role, choice_of([it for it in Role if it is not Role.OWNER])]
    allow: Annotated[
        tuple[Annotated[Name, AfterValidator(_network)], ...],
        BeforeValidator(scalars.listed),
        Field(min_length=1),
    ]
    rooms: Names | None = None
    may: Annotated[
        tuple[Annotated[str, BeforeValidator(_listable)], ...], BeforeValidator(scalars.listed)
    ] = ()
    limits: dict[Reference, OwnLimits] = Field(default_factory=dict)
    port: Annotated[int, Field(ge=1, le=65535)] = 10500
    listen: scalars.Interface | None = None

    @model_validator(mode="after")
    def _could_work(self) -> Self:
        if self.role is Role.GUEST and not self.rooms:
            raise ValueError(say("a guest sees only their rooms, so list some under rooms"))
        is_local = all(ipaddress.ip_network(it).is_loopback for it in self.allow)
        if self.listen and ipaddress.ip_address(self.listen).is_loopback and not is_local:
            raise ValueError(
                say("no other machine can reach that listen address. Leave listen out")
            )
        return self

    @property
    def person(self) -> Person:
        person = Person(role=self.role, name="Voice", rooms=self.rooms, shared=True)
        return person.model_copy(update={"limits": self.limits})

    @property
    def device_types(self) -> tuple[str, ...]:
        """Those that it may command at once."""
        return tuple(name for name in dict.fromkeys(self.may) if name != TIMERS)

    @property
    def may_in_words(self) -> list[Message]:
        """All that is listed, as plurals."""
        timers = [say("timers")] if TIMERS in self.may else []
        return [*(TYPES[name].plural for name in self.device_types), *timers]

    @property
    def address(self) -> tuple[str, int]:
        """The interface and port to listen on: by default, the narrowest that serves `allow`."""
        networks = [ipaddress.ip_network(it) for it in self.allow]
        if all(it.is_loopback for it in networks):
            return self.listen or ("127.0.0.1" if networks[0].version == 4 else "::1"), self.port
        return self.listen or (
            "::" if any(it.version == 6 for it in networks) else "0.0.0.0"
        ), self.port

    def allows(self, peer: str) -> bool:
        address = ipaddress.ip_address(peer.removeprefix("::ffff:"))
        return any(address in ipaddress.ip_network(it) for it in self.allow)


class Level(StrEnum):
    """How much harm an outside tool can do."""

    READ = "read"
    WRITE = "write"
    DESTRUCTIVE = "destructive"


def _variable(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name):
        raise ValueError(
            say("write only a variable's name, and give it its value where Dobby starts")
        )
    if is_withheld(name):
        raise ValueError(say("that is one of Dobby's own variables, and no server is given those"))
    return name


def _as_typed(command: object) -> object:
    if not isinstance(command, str):
        return command
    try:
        words = shlex.split(command)
    except ValueError:
        raise ValueError(
            say("a quote is not closed. Put double quotes round a word with a '")
        ) from None
    if {"&&", "||", "|", ">", "<"} & set(words):
        raise ValueError(say("it is run with no shell. Give one program and its arguments"))
    return words


def _only_names(value: object) -> object:
    if isinstance(value, dict):
        raise ValueError(
            say("the house file holds no secret. List only names, as in env: [NOTES_KEY]")
        )
    return scalars.listed(value)


Variable = Annotated[Name, AfterValidator(_variable)]


class Server(Section):
    """An outside MCP server: how to reach it, who may use it, and which tools are allowed."""

    name: Name
    purpose: Annotated[Text, StringConstraints(min_length=1, max_length=200)]
    people: Annotated[References, Field(min_length=1)]
    command: Annotated[tuple[Text, ...], BeforeValidator(_as_typed)] = ()
    url: scalars.Endpoint | None = None
    read: Names = ()
    write: Names = ()
    destructive: Names = ()
    web: bool = False  # Its arguments leave the house, and strangers write its results.
    words: Names = ()
    env: Annotated[tuple[Variable, ...], BeforeValidator(_only_names)] = ()
    bearer: Variable | None = None
    timeout: Duration = 30

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError(say("give either a command or a url"))
        if (self.env and self.url) or (self.bearer and self.command):
            raise ValueError(say("env goes with a command, and bearer with a url"))
        if not (listed := [*self.read, *self.write, *self.destructive]):
            raise ValueError(say("list its tools under read, write or destructive"))
        if any("*" in it for it in listed):
            raise ValueError(say("name each tool exactly, with no *"))
        if twice := next((it for it in listed if listed.count(it) > 1), None):
            raise ValueError(say("“{tool}” is listed twice. Keep it at one level", tool=twice))
        return self

    @property
    def levels(self) -> dict[str, Level]:
        return {tool: level for level in Level for tool in getattr(self, level)}

    @property
    def whereabouts(self) -> str:
        return self.url or shlex.join(self.command)

    def is_for(self, people: tuple[str, ...]) -> bool:
        return set(people) <= set(self.people)
