"""Reading entities that Home Assistant has and cannot send.

One attribute that it cannot serialise, such as bytes, makes it leave the whole entity out of
`get_states` and of a subscription's snapshot, without a word. A template still sees the entity.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from dobby.hass.session import Session, Unreachable
from dobby.hass.templates import TemplateFailed, follow_template, render_template
from dobby.hass.wire import MALFORMED
from dobby.values.reports import Report

_ENTITY_IDS = "{{ states | map(attribute='entity_id') | list | to_json }}"
# The entity as `subscribe_entities` would add it, with null for each value that JSON cannot hold.
_STATE = """
{%- macro encode(value) -%}
  {%- if value is string or value is boolean or value is integer or value is float -%}
    {{ value | to_json(ensure_ascii=true) }}
  {%- elif value is mapping -%}
    { {%- for key, each in value.items() -%}
      {{ encode(key | string) }}:{{ encode(each) }}{{ "" if loop.last else "," }}
    {%- endfor -%} }
  {%- elif value is list or value is tuple or value is set -%}
    [{%- for each in value -%}{{ encode(each) }}{{ "" if loop.last else "," }}{%- endfor -%}]
  {%- elif value.isoformat is defined -%}
    {{ encode(value.isoformat()) }}
  {%- else -%}
    null
  {%- endif -%}
{%- endmacro -%}
{%- set found = states[entity] -%}
{{ encode(none if found is none else {
  "s": found.state,
  "a": found.attributes,
  "c": {"user_id": found.context.user_id, "parent_id": found.context.parent_id},
}) }}
"""


@dataclass(frozen=True)
class States:
    """Every entity that Home Assistant has."""

    reports: dict[str, Report]
    unsendable: set[str]  # Those that a template could read are in `reports` too.


async def follow_state(session: Session, entity: str, on_state: Callable[[Any], None]) -> None:
    """Pass on the entity's state, or None while it is gone. Ends only by `TemplateFailed`."""
    await follow_template(session, _STATE, {"entity": entity}, on_state)


async def entity_ids(session: Session) -> set[str]:
    """The id of every entity, sendable or not. Empty if Home Assistant will not say."""
    with suppress(TemplateFailed, *MALFORMED):
        return set(map(str, await render_template(session, _ENTITY_IDS)))
    with suppress(Unreachable, *MALFORMED):  # This lacks states that no entity object stands for.
        return set(map(str, await session.ask("entity/source")))
    return set()


async def all_states(session: Session) -> States:
    # The ids first, so that an entity which is added meanwhile is not taken for unsendable.
    existing, reports = await entity_ids(session), {}
    for state in await session.ask("get_states"):
        with suppress(*MALFORMED):
            reports[str(state["entity_id"])] = _report(state["state"], state["attributes"])
    unsendable = existing - reports.keys()

    async def recover(entity: str) -> None:
        with suppress(TemplateFailed, *MALFORMED):
            if (state := await render_template(session, _STATE, entity=entity)) is None:
                unsendable.discard(entity)
            else:
                reports[entity] = _report(state["s"], state["a"])

    await asyncio.gather(*map(recover, sorted(unsendable)))
    return States(reports, unsendable)


def _report(state: str, attributes: dict[str, Any]) -> Report:
    if not (isinstance(state, str) and isinstance(attributes, dict)):
        raise TypeError("a state is text, and its attributes are an object")
    return Report(state, attributes)
