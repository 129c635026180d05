"""A proposal as one person is shown it, on a page or through the API."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from dobby.channels.web.context import Context
from dobby.values.requests import Asker


def waiting_for(
    context: Context, asker: Asker, among: Collection[str] | None = None
) -> list[dict[str, Any]]:
    desk, model, shown = context.desk, context.readings.house.model, []
    for proposal in desk.waiting_for(asker, among):
        handler = desk.handlers[proposal.kind]
        expires = handler.expires(proposal)
        may_trust = not context.mind.trust.covers(asker) and context.mind.plans.may_trust(
            asker, proposal
        )
        shown.append(
            asdict(proposal)
            | {
                "steps": handler.steps(proposal),
                "expires": expires,
                "until": expires and context.readings.locale.until(expires, context.clock.now()),
                "trust": model.trust_lasts if model and may_trust else None,
            }
        )
    return shown
