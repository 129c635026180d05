"""The hidden fields that every posted form carries."""

import json
import secrets
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

ONCE = "once"  # Tells a second tap from a second visit to the form.
WAS = "was"  # What the form showed when it was drawn.


def hidden_fields(shown: Mapping[str, Any] | None = None) -> Markup:
    """Return the inputs that go in each `<form method="post">`.

    `shown` is what the form displays of something that another person could change.
    """
    values = {ONCE: secrets.token_urlsafe(16)}
    if shown is not None:
        values[WAS] = json.dumps(shown)
    field = Markup('<input type="hidden" name="{}" value="{}">')
    return Markup().join(field.format(name, value) for name, value in values.items())
