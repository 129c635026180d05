"""Who is asking, read from a request's cookies and headers."""

import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from urllib.parse import unquote

from aiohttp import web

from dobby.channels.web.ingress import HASS_USER
from dobby.channels.web.problems import Problem
from dobby.channels.web.urls import public_address_used, under_ingress, url
from dobby.readings.latest import Readings
from dobby.record.credentials import Credential, digest
from dobby.services.sign_ins import SignIns
from dobby.values.requests import Asker
from dobby.wording import comma_list, say

_COOKIE_LASTS = 400 * 86400  # The most that browsers allow. Every page renews it.


def cookie_name(port: int) -> str:
    return f"dobby_{port}"  # Cookies ignore ports, and a demo may run beside a house.


def set_session_cookie(
    response: web.Response, name: str, session: str, *, secure: bool, path: str = "/"
) -> None:
    response.set_cookie(
        name,
        session,
        path=path,
        max_age=_COOKIE_LASTS,
        httponly=True,
        samesite="Lax",
        secure=secure,
    )


class Access:
    """Turns a request into an `Asker`, and keeps a browser's session in its cookie."""

    def __init__(self, *, sign_ins: SignIns, readings: Readings, port: int) -> None:
        self.run_key = secrets.token_urlsafe(32)  # The CLI's secret, for this run alone.
        self._cookie = cookie_name(port)
        self._sign_ins = sign_ins
        self._readings = readings

    @property
    def speaker_cookie(self) -> str:
        """The page sets it, for Dobby's own path, so that forms carry the choice too."""
        # Cookies ignore ports, so a choice made on the ordinary port can arrive under ingress.
        return "dobby_ingress_speaker" if under_ingress() else f"{self._cookie}_speaker"

    def secret(self, request: web.Request) -> str:
        """Return the request's bearer token, or else its session. Under ingress it has neither."""
        if under_ingress():  # Cookies ignore ports, so the ordinary port's can arrive here too.
            return ""
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        return (
            token.strip() if scheme.lower() == "bearer" else request.cookies.get(self._cookie, "")
        )

    def is_the_cli(self, request: web.Request) -> bool:
        return secrets.compare_digest(digest(self.secret(request)), digest(self.run_key))

    def sender(self, request: web.Request) -> str:
        """Return what tells this request's sender from any other."""
        user = request.get(HASS_USER)
        return f"ha_user\n{user.id}" if user else self.secret(request)  # No header has a newline.

    def person_through_ingress(self, request: web.Request) -> str | None:
        user = request.get(HASS_USER)
        return self._readings.house.person_with(user.id) if user else None

    async def asker(self, request: web.Request) -> Asker | None:
        if not (holder := await self._holder(request)):
            return None
        people = self._readings.house.people
        person = people[holder.person]
        speaker = f"{person.name}'s agent" if holder.agent else person.name
        asker = Asker(holder.person, speaker, holder.agent, holder.read_only)
        chosen = unquote(request.cookies.get(self.speaker_cookie, ""))
        if request.method == "GET" and chosen not in people:
            chosen = ""  # They have left, and the page where another is chosen must still open.
        named = unquote(request.headers.get("Dobby-Speaker", "")) or chosen
        if not (named and person.shared):
            return asker
        if named not in people:
            raise Problem(
                400, say("Whoever is chosen as the speaker is not in this house. Choose again.")
            )
        return replace(asker, speaker=f"{people[named].name} ({speaker})", named=named)

    def on_revocation(
        self, request: web.Request, then: Callable[[], None]
    ) -> AbstractContextManager[None]:
        """Call `then` if the request's sign-in is revoked while the context is open."""
        if person := self.person_through_ingress(request):

            def recheck(device: str | None) -> None:
                if device is None and self.person_through_ingress(request) != person:
                    then()

            return self._readings.changed.subscribe(recheck)
        own = digest(self.secret(request))
        return self._sign_ins.revoked.subscribe(lambda hashed: then() if hashed == own else None)

    def set_cookie(self, request: web.Request, response: web.Response, session: str) -> None:
        # Behind a proxy, the request that Dobby sees is plain HTTP.
        public = public_address_used(request, self._readings.house.web.public_url)
        secure = request.secure or (public is not None and public.scheme == "https")
        set_session_cookie(response, self._cookie, session, secure=secure, path=url("/"))

    def renew_cookie(self, request: web.Request, response: web.Response) -> None:
        if not under_ingress() and (session := request.cookies.get(self._cookie)):
            self.set_cookie(request, response, session)

    def clear_cookie(self, response: web.Response) -> None:
        response.del_cookie(self._cookie, path=url("/"))

    async def _holder(self, request: web.Request) -> Credential | None:
        if known := self.person_through_ingress(request):
            return Credential(known) if self._sign_ins.belongs(known) else None
        if not (secret := self.secret(request)):
            return None
        if not self.is_the_cli(request):
            return await self._sign_ins.holder_of(secret)
        house = self._readings.house
        person = unquote(request.headers.get("Dobby-As", "")) or house.owners[0]
        if person not in house.people:
            people = comma_list(house.people)
            raise Problem(
                404, say("This house has no such person. It has {people}.", people=people)
            )
        return Credential(person)
