"""The house file's kinds of value. All arrive as text, and are read as people mean them."""

import functools
import ipaddress
import json
import re
import unicodedata
import zoneinfo
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from typing import Annotated, Literal

from babel import Locale
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
)
from yarl import URL

from dobby.house.quiet_hours import quiet_hours
from dobby.values.hours import Hours
from dobby.values.text import Text, folded, unaccented
from dobby.values.units import Scale, parse_duration
from dobby.wording import NOTHING, Message, one_of, say
from dobby.wording.figures import figure
from dobby.wording.language_codes import OWN_NAMES, known_code

HA_USER = re.compile(r"[\w-]{1,64}", re.ASCII)
# It goes into pages, headers and cookies, and must never start with two slashes.
PATH_PREFIX = re.compile(r"(/[\w-][\w.-]{0,127}){0,8}", re.ASCII)


class ValueErrorWithHint(ValueError):
    """A validator's complaint, with a sentence that suggests what was meant."""

    def __init__(self, why: Message, hint: Message) -> None:
        super().__init__(why)
        self.hint = hint


def as_key(text: str) -> str:
    """`Front Door` and `front_door` are one key."""
    return "_".join(unicodedata.normalize("NFKC", text).casefold().split())


def did_you_mean(word: str, choices: Iterable[str], *, close: bool = True) -> Message:
    """A sentence that names the nearest choice, or else all of them. Empty if there are many."""
    choices = list(choices)
    if close and (near := get_close_matches(word, choices, n=1)):
        return say("Did you mean {name}?", name=near[0])
    if 0 < len(choices) <= 50:
        return say("Choose from {choices}.", choices=one_of(choices))
    return NOTHING


def as_word(value: object) -> str:
    return as_key(str(value)).replace("-", "_")


def choice_of(choices: Iterable[str]) -> BeforeValidator:
    def choose(value: object) -> str:
        if (word := as_word(value)) not in choices:
            why = say("“{value}” is not known here", value=str(value)[:60])
            raise ValueErrorWithHint(why, did_you_mean(word, choices))
        return word

    return BeforeValidator(choose)


def _language_named(name: str) -> str | None:
    """The code of the language with this name, in that language or in English."""
    wanted = folded(unaccented(name))
    names = (*OWN_NAMES.items(), *Locale("en").languages.items())
    codes = (known_code(code) for code, it in names if folded(unaccented(it)) == wanted)
    return next(filter(None, codes), None)


def _language(value: object) -> str:
    text = as_key(str(value)).removesuffix(".utf-8")
    if code := known_code(text) or _language_named(text):
        return code
    raise ValueError(
        say(
            "there is no language “{value}”. Choose from {codes}",
            value=str(value)[:60],
            codes=one_of(OWN_NAMES),
        )
    )


def _clock(value: object) -> object:
    found = re.fullmatch(r"(12|24)_?(h|hrs?|hours?)?", as_word(value))
    return f"{found[1]}h" if found else value


def _count(value: object) -> object:
    text = str(value).strip()
    if not re.fullmatch(r"[0-9]{1,15}|[0-9]{1,3}([, _][0-9]{3}){1,4}", text):
        raise ValueError(say("write a whole number, such as 200 or 50,000"))
    return re.sub(r"\D", "", text)


def _id(text: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,63}", text):
        raise ValueError(say("an id is up to 64 letters, digits, - and _. Put the rest under name"))
    return text


def _name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise ValueError(say("it is empty. Write a name, or leave the key out"))
    return name


def _entity(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9_]+\.[a-z0-9_]+", entity := text.strip().lower()):
        raise ValueError(say("write Home Assistant's entity id, such as light.kitchen"))
    return entity


def _address(text: str) -> str:
    try:
        url = URL(text.strip())
    except ValueError:
        raise ValueError(
            say("that is not an address. Write one such as http://host:8123")
        ) from None
    if url.scheme not in ("http", "https") or not url.host or " " in url.host:
        raise ValueError(say("write a whole address, starting with http:// or https://"))
    if url.user or url.password or url.query_string or url.fragment:
        raise ValueError(say("leave out any password and anything from ? or # on"))
    return str(url).rstrip("/")


def _endpoint(text: str) -> str:
    """An address that keeps its closing slash, which may matter to the server."""
    return _address(text) + ("/" if text.strip().endswith("/") else "")


def _public_address(address: str) -> str:
    if not PATH_PREFIX.fullmatch(URL(address).raw_path.rstrip("/")):
        raise ValueError(say("its path may hold only letters, digits, - and _, between slashes"))
    return address


def _ha_user(text: str) -> str:
    if not HA_USER.fullmatch(user := text.strip()):
        raise ValueError(say("write the user's id in Home Assistant, which is not their name"))
    return user


def _interface(text: str) -> str:
    text = text.strip().casefold()
    try:
        return str(ipaddress.ip_address("127.0.0.1" if text == "localhost" else text))
    except ValueError:
        raise ValueError(
            say("write an IP address with no port; 0.0.0.0 lets phones connect")
        ) from None


@functools.cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in zoneinfo.available_timezones()}


def _zone(text: str) -> str:
    if zone := _zones().get(as_key(text)):
        return zone
    cities = [name for key, name in _zones().items() if key.endswith(f"/{as_key(text)}")]
    close = sorted(cities) or get_close_matches(text, _zones().values(), n=1)
    hint = say("Write one such as America/New_York.")
    if close:
        hint = say("Did you mean {name}?", name=close[0])
    raise ValueErrorWithHint(say("there is no time zone “{name}”", name=text[:60]), hint)


def _scale(value: object) -> Scale:
    if scale := Scale.named(str(value)):
        return scale
    raise ValueError(say("write F or C"))


def _seconds(value: object) -> float:
    seconds = parse_duration(str(value)[:100])
    if not 0 < seconds <= 3600:
        raise ValueError(say("it must be more than nothing and at most an hour"))
    return seconds


def _day(value: object) -> date:
    if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", str(value)):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
        raise ValueError(say("there is no such day"))
    raise ValueError(say("write a date with its year first, such as 2027-01-31"))


def _notifier(text: str) -> str:
    if not re.fullmatch(r"(notify\.)?[a-z0-9_]+", name := text.strip().lower()):
        raise ValueError(say("write a notify action or entity, such as notify.mobile_app_pixel"))
    return f"notify.{name.removeprefix('notify.')}"


def _webhook(text: str) -> str:
    if not re.fullmatch(r"[\w-]{1,200}", text := text.strip()):
        raise ValueError(say("write only the webhook's id, such as dobby-heartbeat"))
    return text


def as_json(value: object) -> object:
    """The value with `false`, `0.2` and the like typed, for settings sent to another program."""
    if isinstance(value, dict):
        return {key: as_json(it) for key, it in value.items()}
    if isinstance(value, list):
        return [as_json(it) for it in value]
    is_typed = isinstance(value, str) and re.fullmatch(
        r"true|false|-?(0|[1-9]\d{0,15})(\.\d+)?", value
    )
    return json.loads(str(value)) if is_typed else value


def listed(value: object) -> object:
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


Id = Annotated[str, AfterValidator(_id)]
Name = Annotated[Text, StringConstraints(max_length=100), AfterValidator(_name)]
Names = Annotated[tuple[Name, ...], BeforeValidator(listed)]
Reference = Annotated[Name, AfterValidator(as_key)]  # To something else in the file.
References = Annotated[tuple[Reference, ...], BeforeValidator(listed)]
Day = Annotated[date, BeforeValidator(_day)]
Entity = Annotated[str, AfterValidator(_entity)]
Address = Annotated[Text, AfterValidator(_address)]
Endpoint = Annotated[Text, AfterValidator(_endpoint)]
PublicAddress = Annotated[Address, AfterValidator(_public_address)]
HassUserId = Annotated[str, AfterValidator(_ha_user)]
Interface = Annotated[str, AfterValidator(_interface)]
LanguageCode = Annotated[str, BeforeValidator(_language)]
ClockStyle = Annotated[Literal["12h", "24h"], BeforeValidator(_clock)]
Zone = Annotated[str, AfterValidator(_zone)]
Units = Annotated[Scale, BeforeValidator(_scale)]
Count = Annotated[int, BeforeValidator(_count), Field(ge=0, le=10**12)]
Duration = Annotated[
    float, BeforeValidator(_seconds), PlainSerializer(lambda seconds: f"{figure(seconds)}s")
]
QuietHours = Annotated[
    Hours,
    PlainValidator(quiet_hours),
    PlainSerializer(lambda hours: f"{hours.start:%H:%M} to {hours.end:%H:%M}"),
]
Notifiers = Annotated[
    tuple[Annotated[str, AfterValidator(_notifier)], ...], BeforeValidator(listed)
]
Webhook = Annotated[str, AfterValidator(_webhook)]
