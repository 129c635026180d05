"""Where phones will find Dobby."""

import ipaddress
from contextlib import suppress

from yarl import URL

from dobby.host.network import own_address
from dobby.house.sections import Web
from dobby.setup.fields import WrongField
from dobby.wording import say


def is_this_machine_only(host: str) -> bool:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host == "localhost"


def likely_address(browser_used: URL, port: int) -> str:
    """Return an IP address, since not every phone can look up a machine's name."""
    with suppress(ValueError):
        if not ipaddress.ip_address(browser_used.host or "").is_loopback:
            return str(browser_used.origin())
    return f"http://{address}:{port}" if (address := own_address()) else ""


def web_section(public_url: str | None, port: int) -> dict[str, str]:
    """Return the house file's `web`. With no address, only this machine may connect."""
    if public_url is None:
        return {"listen": "127.0.0.1"}
    try:
        url = URL(public_url if "://" in public_url else f"http://{public_url}")
        if url.scheme == "http" and url.explicit_port is None:
            url = url.with_port(port)
        address = Web(public_url=f"{url.origin()}{_prefix_in(url)}").public_url
    except ValueError:
        address = None
    if not address or is_this_machine_only(url.host or ""):
        example = f"http://192.168.1.20:{port}"
        raise WrongField(
            "public_url",
            say(
                "Give the address of Dobby's machine on your network, such as {example}.",
                example=example,
            ),
        )
    return {"listen": "0.0.0.0", "public_url": address}


def _prefix_in(url: URL) -> str:
    """Return the path that a proxy serves Dobby under. Only https shows that there is a proxy."""
    return f"{url.raw_path}/".partition("/set-up/")[0] if url.scheme == "https" else ""
