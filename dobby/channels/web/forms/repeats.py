"""A form that is posted twice acts once, and both posts get the same answer."""

import hashlib
from collections.abc import Awaitable, Callable, Hashable
from typing import NamedTuple

from aiohttp import web
from multidict import MultiDict

from dobby.values.clock import Clock
from dobby.values.tasks import Once

_KEPT_FOR = 300  # Seconds.
_MOST_KEPT = 200


class _Answer(NamedTuple):
    at: float
    response: web.Response


def post_key(sender: str, request: web.Request, fields: MultiDict[str]) -> bytes:
    """Return what two posts share if one is a repeat of the other."""
    return hashlib.sha256(repr((sender, request.raw_path, list(fields.items()))).encode()).digest()


class RecentAnswers:
    """The answers to recent posts. A refusal is not kept, so the same post can be tried again."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._under_way: Once[web.Response] = Once()
        self._kept: dict[Hashable, _Answer] = {}

    async def answer(
        self, post: Hashable, act: Callable[[], Awaitable[web.StreamResponse]]
    ) -> web.Response:
        """Call `act`, unless the same post is being answered or has just been."""

        async def act_and_keep() -> web.Response:
            kept = self._kept.get(post)
            if kept and self._clock.steady() - kept.at < _KEPT_FOR:
                return kept.response
            response = await act()
            assert isinstance(response, web.Response)
            if response.status < 400:
                self._kept[post] = _Answer(self._clock.steady(), response)
                if len(self._kept) > _MOST_KEPT:
                    del self._kept[next(iter(self._kept))]
            return response

        return _copy(await self._under_way.do(post, act_and_keep))


def _copy(response: web.Response) -> web.Response:
    """A response can be sent only once."""
    copy = web.Response(status=response.status, headers=response.headers, body=response.body)
    copy.cookies.update(response.cookies)
    return copy


RECENT_ANSWERS = web.AppKey("recent_answers", RecentAnswers)
