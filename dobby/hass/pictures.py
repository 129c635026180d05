"""Fetching one still from Home Assistant's camera or image proxy. Nothing here keeps it."""

import re
from dataclasses import dataclass, field
from http import HTTPStatus

import aiohttp

from dobby.hass.session import HassEndpoint
from dobby.values.failures import Failure
from dobby.wording import say

LARGEST = 8 * 2**20
_PATIENCE = 12  # Home Assistant gives a camera ten seconds.
# By their first bytes, since a camera's own label may be wrong. SVG can carry script.
_SAFE_TYPES = {
    rb"\xff\xd8\xff": "image/jpeg",
    rb"\x89PNG\r\n\x1a\n": "image/png",
    rb"GIF8[79]a": "image/gif",
    rb"(?s)RIFF....WEBP": "image/webp",
}


@dataclass(frozen=True)
class Picture:
    """A still, of a type that cannot carry script."""

    content_type: str
    content: bytes = field(repr=False)


def proxy_path(entity: str) -> str:
    """Where Home Assistant serves the entity's picture, to whoever is signed in."""
    return f"/api/{entity.partition('.')[0]}_proxy/{entity}"


async def fetch_picture(endpoint: HassEndpoint, entity: str) -> Picture:
    """The entity's picture now, or a `Failure` that says why not."""
    url = endpoint.url + proxy_path(entity)
    headers = {"Authorization": f"Bearer {endpoint.token}", "Accept-Encoding": "identity"}
    timeout = aiohttp.ClientTimeout(total=_PATIENCE)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, auto_decompress=False) as http,
            http.get(
                url, headers=headers, allow_redirects=False, ssl=endpoint.trust() or True
            ) as answer,
        ):
            content = await _content_of(answer)
    except (aiohttp.ClientError, TimeoutError):
        raise Failure(say("No picture came from Home Assistant. Ask again.")) from None
    for start, content_type in _SAFE_TYPES.items():
        if re.match(start, content):
            return Picture(content_type, content)
    raise Failure(say("That picture is not a JPEG, PNG, GIF or WebP, so Dobby will not show it."))


async def _content_of(answer: aiohttp.ClientResponse) -> bytes:
    if answer.status != HTTPStatus.OK:
        raise Failure(
            say("Home Assistant has no picture just now (HTTP {status}).", status=answer.status)
        )
    content = bytearray()
    async for chunk in answer.content.iter_any():
        content += chunk
        if len(content) > LARGEST:
            raise Failure(say("That picture is larger than {most} MB.", most=LARGEST // 2**20))
    return bytes(content)
