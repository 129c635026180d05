"""A proposal as one person is shown it, on a page or through the API."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any
from uuid import UUID

from dobby.channels.web.services import Services
from dobby.services.plans import approval
from dobby.values.requests import Asker
from dobby.values.text import listing

_LAPSED = {
    "expired": "expired before anyone agreed to it, so it was not done",
    "withdrawn": "was replaced by a newer one or no longer applies, so it was not done",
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
            asdict(proposal)
            | {
                "steps": handler.steps(proposal),
                "expires": expires,
                "until": expires and services.readings.locale.until(expires, services.clock.now()),
                "trust": model.trust_lasts if model and may_trust else None,
                "trust_covers": listing(services.trust.scope(asker)) if may_trust else None,
            }
        )
    return shown


def notes_on(services: Services, asker: Asker, keys: Collection[str]) -> list[str]:
    """Why these proposals have no Proceed, unless it is because somebody has answered them."""
    proposals, notes = services.proposals, []
    which = "This proposal" if len(keys) == 1 else "One of these proposals"
    for key in (UUID(str(it)) for it in keys):
        if how := proposals.how_it_lapsed(key):
            notes.append(f"{which} {_LAPSED[how]}. Ask again if you still want it.")
        elif (proposal := proposals.open.get(key)) and proposal.kind == approval.KIND:
            notes.append(proposals.handlers[proposal.kind].why_not_for(asker, proposal))
    return [note for note in notes if note]
