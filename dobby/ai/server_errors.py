"""A model server's refusal, read into a failure: its reason, and how long to wait."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from yarl import URL

from dobby.ai.completion import ModelFailed, ServerBusy
from dobby.host.secrets import is_add_on
from dobby.values.text import scrub
from dobby.wording import NOTHING, Message, say, sentences

_LONGEST_BODY, _LONGEST_REASON = 20_000, 400
_KEY_PART = 6  # A word that shares this many characters in a row with the key is taken for it.
_LIKE_A_KEY = re.compile(r"\bsk-|\*{3}")
_REASON_KEYS = ("error", "message", "msg", "detail", "metadata", "raw")
_GEMINI_DELAY = re.compile(r'"retryDelay":\s*"(\d{1,9}(?:\.\d+)?)s"')
_SECONDS = re.compile(r"\d{1,9}(?:\.\d+)?")
_NO_SUCH_ROUTE = (404, 405)


def refusal(
    status: int, headers: Mapping[str, str], body: str, base_url: str, key: str | None
) -> ModelFailed:
    """The failure for an HTTP error."""
    body = body[:_LONGEST_BODY]
    why = say("The model server answered HTTP {status}.", status=status)
    if status in (401, 403) and is_add_on():
        why = say(
            "The model server answered HTTP {status}: check the AI model's key in the add-on's"
            " Configuration tab.",
            status=status,
        )
    elif status in (401, 403):
        why = say("The model server answered HTTP {status}: check DOBBY_MODEL_KEY.", status=status)
    advice = address_advice(base_url) if status in _NO_SUCH_ROUTE else None
    cause = sentences(reason_in(body, key), advice)
    wait = _wait_asked_for(headers, body)
    is_throttled = status == 429 and "insufficient_quota" not in body
    if is_throttled or (status >= 500 and wait is not None):
        return ServerBusy(why, cause, wait)
    return ModelFailed(why, cause)


def reason_in(body: str, key: str | None) -> Message:
    """A sentence that quotes the server's reason, or nothing if the body gives none."""
    body = body[:_LONGEST_BODY].strip()
    if body.startswith("<"):
        return say("It sent a web page.")
    reason = without_key(" ".join(dict.fromkeys(_reasons(body))), key)
    return say("It said: “{reason}”", reason=scrub(reason, _LONGEST_REASON)) if reason else NOTHING


def address_advice(base_url: str) -> Message:
    """What is probably wrong with an address that has no chat API behind it."""
    if (root := re.sub(r"(/chat)?/completions$|/models$", "", base_url)) != base_url:
        return say(
            "Dobby adds /chat/completions to the address itself. Try {address}.", address=root
        )
    url = URL(base_url)
    if re.search(r"/v\d", url.path):
        return NOTHING
    likelier = f"{base_url}/v1"
    return say("The address has no /v1, which most servers need. Try {address}.", address=likelier)


def without_key(text: str, key: str | None) -> str:
    """The text with the key masked. Some servers quote it back, whole or in part."""
    key = key or ""
    parts = {key[at : at + _KEY_PART] for at in range(max(1, len(key) - _KEY_PART + 1))} - {""}
    return " ".join(
        "[key]" if _LIKE_A_KEY.search(word) or any(part in word for part in parts) else word
        for word in text.split()
    )


def _reasons(found: object, depth: int = 0) -> list[str]:
    """Servers nest the reason in objects, in lists, and in JSON that is itself a string."""
    if depth > 8:
        return []
    if isinstance(found, str):
        try:
            found = json.loads(found)
        except (ValueError, RecursionError):
            return [str(found)]
    if isinstance(found, dict):
        found = [found.get(name) for name in _REASON_KEYS]
    if isinstance(found, list):
        return [reason for part in found for reason in _reasons(part, depth + 1)]
    return []


def _wait_asked_for(headers: Mapping[str, str], body: str) -> float | None:
    if _SECONDS.fullmatch(milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if _SECONDS.fullmatch(after := headers.get("retry-after", "")):
        return float(after)
    # A date is held against the server's own clock, which need not agree with this one.
    until, sent = _date(after), _date(headers.get("date", ""))
    if until and sent:
        return (until - sent).total_seconds()
    found = _GEMINI_DELAY.search(body)
    return float(found[1]) if found else None


def _date(header: str) -> datetime | None:
    try:
        return parsedate_to_datetime(header).replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
