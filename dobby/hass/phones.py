"""Sending a message through Home Assistant's `notify` domain, so that an urgent one sounds.

The link and the sound travel in `data`. A notify action takes that and a group of actions passes
it on, but a notify entity cannot. So a phone's entity is replaced by that phone's action.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from dobby.hass.pictures import proxy_path
from dobby.hass.session import Session
from dobby.hass.templates import TemplateFailed, render_template
from dobby.hass.unsendable import all_states
from dobby.hass.wire import MALFORMED, Rejection

APP_PREFIX = "mobile_app_"
# These reject or misread the app's data. Home Assistant does not say which integration is behind
# an action, and a group swallows its members' errors, so having one loaded is reason for care.
_REJECT_APP_DATA = frozenset(
    {
        *("facebook", "lametric", "matrix", "notify_events", "prowl", "pushover", "pushsafer"),
        *("rocketchat", "signal_messenger", "slack", "xmpp"),
    }
)
# The app obeys a message such as "command_dnd" or "TTS" in place of showing it.
_APP_COMMAND = re.compile(r"\s*(\w*_\w*|TTS)\s*")
_MARKUP = re.compile(r"<(?=[A-Za-z/!])")  # On Android it would be read as HTML.
# A template, since the app's action is named by Home Assistant's own `slugify`.
_NOTIFY_ENTITIES = """
{%- set phones, groups = integration_entities("mobile_app"), integration_entities("group") -%}
[{%- for each in states.notify -%}
  {%- set id = each.entity_id -%}
  {{ {
    "id": id,
    "is_available": each.state != "unavailable",
    "members": each.attributes.get("entity_id", []) | list if id in groups else [],
    "action": (prefix ~ device_attr(id, "name")) | slugify if id in phones else none,
  } | to_json }}{{ "" if loop.last else "," }}
{%- endfor -%}]
"""


@dataclass(frozen=True)
class PhoneAlert:
    """A notification, already in its reader's language."""

    title: str
    text: str
    url: str | None  # Where any browser finds it, if one can.
    urgent: bool
    path_in_app: str | None = None  # Within Home Assistant, which its app opens by itself.
    tag: str = ""
    buttons: Mapping[str, str] = field(default_factory=dict)  # Each label, by its action.
    picture_entity: str | None = None

    @property
    def plain(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "message": f"{self.text} {self.url}" if self.url else self.text,
        }

    @property
    def for_the_app(self) -> dict[str, Any]:
        """With Android's keys and iOS's. Under one tag, a repeat replaces the first message."""
        link = self.path_in_app or self.url or ""
        data: dict[str, Any] = {"url": link, "clickAction": link, "tag": self.tag}
        if self.urgent:
            sound = {"name": "default", "critical": 1, "volume": 1.0}
            data["push"] = {"sound": sound, "interruption-level": "critical"}
            data |= {"ttl": 0, "priority": "high", "channel": "alarm_stream"}
        else:  # Otherwise a dozing Android phone may get it an hour late.
            data["priority"] = "high"
        if self.buttons:
            data["actions"] = [{"action": key, "title": it} for key, it in self.buttons.items()]
        if self.picture_entity:  # The app fetches it from Home Assistant, with its own sign-in.
            data["image"] = proxy_path(self.picture_entity)
        words = self.plain
        if _APP_COMMAND.fullmatch(words["message"]):
            words["message"] += "."
        return {**{key: _MARKUP.sub("‹", it) for key, it in words.items()}, "data": data}

    @property
    def for_a_group(self) -> "PhoneAlert":
        """Nobody knows whose phones those are, so they get only the link."""
        return replace(self, buttons={}, picture_entity=None)


@dataclass(frozen=True)
class NotifyEntity:
    """An entity in the notify domain: one recipient, or a group of them."""

    id: str
    is_available: bool
    members: tuple[str, ...] = ()  # If it is a group.
    action: str | None = None  # The companion app's, if one reaches this phone and no other.


async def send(session: Session, target: str, message: PhoneAlert) -> Rejection | None:
    """`target` is an action in the notify domain, or else an entity."""
    rejection = await _send_to_action(session, target.removeprefix("notify."), message)
    if rejection is None or rejection.code != "not_found":
        return rejection
    # Home Assistant would answer "success" for an entity that it lacks or cannot reach.
    entities = [it for it in recipients(await notify_entities(session), target) if it.is_available]
    if not entities:
        return rejection
    if [it.id for it in entities] != [target]:
        message = message.for_a_group
    results = await asyncio.gather(*(_send_to_entity(session, it, message) for it in entities))
    return next(filter(None, results), None)


async def clear(session: Session, target: str, tag: str) -> None:
    """Take a message off one phone. Anything but the app would show this request as text."""
    action: str | None = target.removeprefix("notify.")
    if not target.startswith(f"notify.{APP_PREFIX}"):
        entity = (await notify_entities(session)).get(target)
        action = entity.action if entity else None
    if action:
        await _call(session, action, {"message": "clear_notification", "data": {"tag": tag}})


async def notify_entities(session: Session) -> dict[str, NotifyEntity]:
    with suppress(TemplateFailed, *MALFORMED):
        found = await render_template(session, _NOTIFY_ENTITIES, prefix=APP_PREFIX)
        # Two phones of one name share one action, which reaches only one of them.
        namesakes = Counter(it["action"] for it in found)
        return {
            it["id"]: NotifyEntity(
                it["id"],
                it["is_available"],
                tuple(it["members"]),
                it["action"] if namesakes[it["action"]] == 1 else None,
            )
            for it in found
        }
    return {
        entity: NotifyEntity(entity, report.state != "unavailable")
        for entity, report in (await all_states(session)).reports.items()
        if entity.startswith("notify.")
    }


def recipients(entities: Mapping[str, NotifyEntity], target: str) -> list[NotifyEntity]:
    """The entity itself, or each member of a group, once and at any depth."""
    found, names = [], [target]
    for name in names:
        if (entity := entities.get(name)) and entity.members:
            names += [it for it in dict.fromkeys(entity.members) if it not in names]
        elif entity:
            found.append(entity)
    return found


def _notify_integrations(config: Mapping[str, Any]) -> Set[str]:
    platforms = (str(it).partition(".") for it in config["components"])
    return {integration for integration, _, domain in platforms if domain == "notify"}


async def _send_to_action(session: Session, action: str, message: PhoneAlert) -> Rejection | None:
    if action.startswith(APP_PREFIX):
        return await _call(session, action, message.for_the_app)
    message = message.for_a_group
    loaded: Set[str] = frozenset()
    with suppress(*MALFORMED):
        loaded = _notify_integrations(await session.ask("get_config"))
    if loaded.isdisjoint(_REJECT_APP_DATA):
        rejection = await _call(session, action, message.for_the_app)
        if rejection is None or rejection.code == "not_found":
            return rejection
        return await _call(session, action, message.plain)
    rejection = await _call(session, action, message.plain)
    may_reach_phones = "mobile_app" in loaded and ("group" in loaded or action == "notify")
    if rejection is None and message.urgent and may_reach_phones:
        await _call(session, action, message.for_the_app)  # Told twice is better than unheard.
    return rejection


async def _send_to_entity(
    session: Session, entity: NotifyEntity, message: PhoneAlert
) -> Rejection | None:
    if entity.action:
        rejection = await _call(session, entity.action, message.for_the_app)
        if rejection is None or rejection.code != "not_found":
            return rejection
    return await _call(session, "send_message", message.plain, target={"entity_id": entity.id})


async def _call(
    session: Session, action: str, data: Mapping[str, Any], **fields: Any
) -> Rejection | None:
    answer = await session.request(
        "call_service", domain="notify", service=action, service_data=data, **fields
    )
    return Rejection.parse(answer)
