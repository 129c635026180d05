"""The three requests that Dobby makes of the Supervisor itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import TypeVar

import aiohttp
from pydantic import BaseModel, ValidationError

from dobby.values.failures import Failure

_PATIENCE = aiohttp.ClientTimeout(total=10)

Answer = TypeVar("Answer", bound=BaseModel)


class Identity(BaseModel, frozen=True):
    """The add-on's names. Each starts with a hash of the repository that it came from."""

    slug: str
    hostname: str


class _Info(BaseModel):
    data: Identity


class _Offer(BaseModel):
    uuid: str


class _Offered(BaseModel):
    data: _Offer


class NotFound(Failure):
    """The Supervisor has no such thing."""


@dataclass(frozen=True)
class SupervisorApi:
    """Each method raises a `Failure` if the Supervisor does not do as it is asked."""

    url: str
    token: str = field(repr=False)

    async def identity(self) -> Identity:
        return _parsed(_Info, await self._ask("GET", "/addons/self/info")).data

    async def offer(self, service: str, config: Mapping[str, str]) -> str:
        """Offer a service for discovery, and return the offer's id. A repeat changes nothing."""
        answer = await self._ask("POST", "/discovery", {"service": service, "config": config})
        return _parsed(_Offered, answer).data.uuid

    async def withdraw(self, offer: str) -> None:
        await self._ask("DELETE", f"/discovery/{offer}")

    async def _ask(self, method: str, path: str, body: object = None) -> bytes:
        headers = {"Authorization": f"Bearer {self.token}"}
        try:
            async with (
                aiohttp.ClientSession(headers=headers, timeout=_PATIENCE) as http,
                http.request(method, self.url + path, json=body, allow_redirects=False) as answer,
            ):
                if answer.status == HTTPStatus.OK:
                    return await answer.read()
        except (aiohttp.ClientError, TimeoutError):  # Their text can quote the request's headers.
            raise Failure("The Supervisor is not answering.") from None
        kind = NotFound if answer.status == HTTPStatus.NOT_FOUND else Failure
        raise kind(f"The Supervisor answered HTTP {answer.status}.")


def _parsed(model: type[Answer], answer: bytes) -> Answer:
    try:
        return model.model_validate_json(answer)
    except ValidationError:  # Its text would quote the answer, which holds the options.
        raise Failure("The Supervisor's answer made no sense.") from None
