"""Home Assistant's ingress: a second listener, whose one peer says who each user is."""

import ipaddress
import socket
from dataclasses import dataclass

from aiohttp import web

from dobby.channels.web.problems import Problem
from dobby.channels.web.urls import MOUNT, Mount
from dobby.house.scalars import HA_USER, PATH_PREFIX
from dobby.services.join_requests import HassUser
from dobby.values.failures import BadInput, Failure
from dobby.values.text import scrub
from dobby.wording import say

SUPERVISOR = "172.30.32.2"
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Ingress:
    """The port for ingress, and the only address that may connect to it."""

    port: int
    peer: str = SUPERVISOR
    slug: str | None = None  # The add-on's whole slug, if Dobby runs as one.

    def __post_init__(self) -> None:
        try:
            ipaddress.ip_address(self.peer)
        except ValueError:
            raise Failure(f"--ingress-peer takes one IP address, such as {SUPERVISOR}.") from None

    @property
    def interface(self) -> str:
        """The address to listen on, which is loopback if the peer is."""
        peer = ipaddress.ip_address(self.peer)
        if peer.version == 6:
            return "::1" if peer.is_loopback else "::"
        return "127.0.0.1" if peer.is_loopback else "0.0.0.0"

    @property
    def panel(self) -> str | None:
        """Dobby's path within Home Assistant's own pages."""
        return f"/app/{self.slug}" if self.slug else None


class IngressListener:
    """The open socket for ingress."""

    def __init__(self, settings: Ingress, listener: socket.socket) -> None:
        self.settings = settings
        self.socket = listener
        self.port: int = listener.getsockname()[1]

    def received(self, request: web.Request) -> bool:
        own_end = request.get_extra_info("sockname")
        return own_end is not None and own_end[1] == self.port


INGRESS = web.AppKey("ingress", IngressListener)
HASS_USER = web.RequestKey("hass_user", HassUser)  # Only `admit` sets it.


def is_through_ingress(request: web.Request) -> bool:
    return INGRESS in request.app and request.app[INGRESS].received(request)


def admit(request: web.Request) -> None:
    """Check a request to the ingress listener, and then take its prefix and its user."""
    MOUNT.set(Mount(is_ingress=True))
    peer = ipaddress.ip_address(request.app[INGRESS].settings.peer)
    if not request.remote or ipaddress.ip_address(request.remote) != peer:
        raise Problem(403, say("This port answers only to Home Assistant."))
    prefix, *others = request.headers.getall("X-Ingress-Path", [""])
    if others or not PATH_PREFIX.fullmatch(prefix):
        raise BadInput(say("That request's ingress path cannot be used."))
    MOUNT.set(Mount(prefix, is_ingress=True))
    _check_origin(request)
    if user := _user(request):
        request[HASS_USER] = user


def _check_origin(request: web.Request) -> None:
    """Any `Host` will do, since it is Home Assistant's. A proxy before that may have changed it."""
    hosts = (request.host, request.headers.get("X-Forwarded-Host", request.host))
    own = {f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts}
    origin = request.headers.get("Origin")
    if origin not in (None, *own) and request.headers.get("Sec-Fetch-Site") != "same-origin":
        raise Problem(403, say("That request came from another site's page."))


def _user(request: web.Request) -> HassUser | None:
    key = _from_the_supervisor(request, "X-Remote-User-Id")
    if not HA_USER.fullmatch(key):
        return None
    login, name = (
        " ".join(scrub(_from_the_supervisor(request, header), _LONGEST_NAME).split())
        for header in ("X-Remote-User-Name", "X-Remote-User-Display-Name")
    )
    return HassUser(id=key, name=name or login or key, login=login or key)


def _from_the_supervisor(request: web.Request, header: str) -> str:
    """Return the header's value, or nothing if a browser may have sent it.

    The Supervisor drops a browser's copy only if its capitals are the same. Any other copy is
    passed on, and can replace the Supervisor's own. So here, unlike elsewhere in HTTP, case counts.
    """
    name = header.encode()
    spellings = [sent for sent, _ in request.raw_headers if sent.lower() == name.lower()]
    return request.headers[header] if spellings == [name] else ""
