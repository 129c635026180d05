"""A proposal as one person is shown it, on a page or through the API."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import fields
from typing import Any
from uuid import UUID

from dobby.channels.reader import for_the_reader
from dobby.channels.web.services import Services
from dobby.services.plans import approval
from dobby.values.requests import Asker
from dobby.wording import Message, all_of, from_stored, say, sentences

# By how the proposal lapsed, and whether it is the only one on its line.
_LAPSED = {
    ("expired", True): say("This proposal expired before anyone agreed to it, so it was not done."),
    ("expired", False): say(
        "One of these proposals expired before anyone agreed to it, so it was not done."
    ),
    ("withdrawn", True): say(
        "This proposal was replaced by a newer one or no longer applies, so it was not done."
    ),
    ("withdrawn", False): say(
        "One of these proposals was replaced by a newer one or no longer applies,"
        " so it was not done."
    ),
}


def waiting_for(
    services: Services, asker: Asker, among: Collection[str] | None = None
) -> list[dict[str, Any]]:
    proposals, model, shown = services.proposals, services.readings.house.model, []
    for proposal in proposals.waiting_for(asker, among):
        handler = proposals.handlers[proposal.kind]
        expires = handler.expires(proposal)
        may_trust = not services.trust.covers(asker) and services.plans.may_trust(asker, proposal)
        shown.append(
            {field.name: getattr(proposal, field.name) for field in fields(proposal)}
            | {
                "steps": handler.steps(proposal),
                "choices": handler.choices(proposal),
                "expires": expires,
                "until": expires and services.readings.locale.until(expires, services.clock.now()),
                "trust": model.trust_lasts if model and may_trust else None,
                "trust_covers": all_of(services.trust.scope(asker)) if may_trust else None,
            }
        )
    return shown


def payload_as_text(payload: Any) -> Any:
    """Return a copy in which each stored message is text, as the API gives every message."""
    if isinstance(payload, list):
        return [payload_as_text(value) for value in payload]
    if not isinstance(payload, dict):
        return payload
    # A tool's arguments may be anything, and so may only look like a message.
    with suppress(ValueError, TypeError, LookupError, AttributeError):
        return for_the_reader(from_stored(payload))
    return {key: payload_as_text(value) for key, value in payload.items()}


def notes_on(services: Services, asker: Asker, keys: Collection[str]) -> list[Message]:
    """Return why each of these proposals has no Proceed. An answered one gets no note."""
    proposals, notes = services.proposals, []
    for key in (UUID(str(it)) for it in keys):
        if how := proposals.how_it_lapsed(key):
            notes.append(
                sentences(_LAPSED[how, len(keys) == 1], say("Ask again if you still want it."))
            )
        elif (proposal := proposals.open.get(key)) and proposal.kind == approval.KIND:
            notes.append(proposals.handlers[proposal.kind].why_not_for(asker, proposal))
    return [note for note in notes if note]
