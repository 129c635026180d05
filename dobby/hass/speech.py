"""Finding Home Assistant's text-to-speech engines.

`tts.speak` answers "success" for an engine that is missing or unavailable, so one is looked up
before each use.
"""

from contextlib import suppress

from dobby.hass.session import Session
from dobby.hass.templates import TemplateFailed, render_template
from dobby.hass.unsendable import all_states
from dobby.hass.wire import MALFORMED

# Piper keeps the words in the house. The rest would include onboarding's Google Translate.
_ENGINES = """{{ {
  "available": states.tts | rejectattr("state", "eq", "unavailable")
    | map(attribute="entity_id") | list,
  "preferred": integration_entities("wyoming") + integration_entities("cloud"),
} | to_json }}"""


async def engines(session: Session) -> list[str]:
    """Those that are available: Wyoming's first, then Home Assistant Cloud's, then the rest."""
    with suppress(TemplateFailed, *MALFORMED):
        found = await render_template(session, _ENGINES)
        available = sorted(map(str, found["available"]))
        preferred = [it for it in found["preferred"] if it in available]
        return list(dict.fromkeys((*preferred, *available)))
    reports = (await all_states(session)).reports
    return sorted(
        entity
        for entity, report in reports.items()
        if entity.startswith("tts.") and report.state != "unavailable"
    )


async def is_available(session: Session, entity: str) -> bool:
    """Whether Home Assistant has this entity, such as a satellite, and can reach it."""
    with suppress(TemplateFailed):
        return bool(await render_template(session, "{{ has_value(id) | to_json }}", id=entity))
    return False
