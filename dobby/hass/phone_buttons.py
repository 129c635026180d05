"""Hearing the buttons on the companion app's notifications.

The app reports a press as an event, which Home Assistant lets only an administrator hear.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from dobby.hass.session import Session, Unreachable
from dobby.hass.wire import MALFORMED

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PressReport:
    """A press of any notification's button, whoever sent the notification."""

    action: str = field(repr=False)  # As it was sent with the button.
    user: str | None  # Whom the app is signed in as.


async def listen(session: Session, on_press: Callable[[PressReport], None]) -> bool:
    """Whether presses will be heard. The house works without them."""

    def on_event(event: Any) -> None:
        with suppress(*MALFORMED):
            on_press(PressReport(str(event["data"]["action"]), event["context"]["user_id"]))

    try:
        await session.subscribe(
            "subscribe_events", on_event, lambda: None, event_type="mobile_app_notification_action"
        )
    except Unreachable as refusal:
        log.warning("Notifications will carry a link and no buttons. %s", refusal)
        return False
    return True
