"""Asking Home Assistant through templates, for what its other commands cannot say.

Each template writes `json:` and then JSON. Without that prefix, Home Assistant would parse the
output as a Python literal and serialise it again, which is the step that fails on odd values.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from dobby.hass.session import Session, Unreachable
from dobby.hass.wire import MALFORMED, parse_json

_PREFIX = "json:"
_PATIENCE = 5


class TemplateFailed(Exception):
    """Home Assistant refused a template, or could not render it."""


async def follow_template(
    session: Session, template: str, variables: Mapping[str, Any], on_value: Callable[[Any], None]
) -> None:
    """Pass on the template's value, now and at each change. Ends only by `TemplateFailed`."""
    failed = asyncio.Event()

    def on_event(event: Mapping[str, Any]) -> None:
        try:
            if failed.is_set() or event.get("level") == "WARNING":
                return
            value = parse_json(event["result"].removeprefix(_PREFIX))
        except MALFORMED:  # An error comes as an event with no result.
            failed.set()
        else:
            on_value(value)

    with suppress(Unreachable):
        async with session.subscribed(
            "render_template",
            on_event,
            failed.set,
            template=_PREFIX + template,
            variables=variables,
            report_errors=True,
        ):
            await failed.wait()
    raise TemplateFailed


async def render_template(session: Session, template: str, **variables: Any) -> Any:
    """The template's value now, or `TemplateFailed`."""
    values: list[Any] = []
    rendered = asyncio.Event()

    def on_value(value: Any) -> None:
        values.append(value)
        rendered.set()

    async def follow() -> None:
        with suppress(TemplateFailed):
            await follow_template(session, template, variables, on_value)
        rendered.set()

    following = asyncio.create_task(follow())
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await rendered.wait()
    finally:
        following.cancel()
    if not values:
        raise TemplateFailed
    return values[0]
