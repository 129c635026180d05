"""Reading an address and a token as people paste them, and explaining why they do not work."""

import re
import socket
import ssl
from pathlib import Path

from yarl import URL

from dobby.hass.session import BadToken, HassEndpoint, Unreachable
from dobby.house.sections import HomeAssistant
from dobby.setup.fields import WrongField
from dobby.wording import NOTHING, Message, identifier, say, sentences

_TOKEN = re.compile(r"eyJ[\w-]+\.[\w-]+\.[\w-]+")
_WRONG_NAME = (62, 64)  # OpenSSL's codes for a certificate that is for another name or address.
_OUT_OF_DATE = (9, 10)


def address_in(pasted: str) -> str:
    """Return Home Assistant's address, from that of any of its pages."""
    if _TOKEN.match(pasted):
        raise WrongField("url", say("That is the token. It goes in the other box."))
    try:
        url = URL(pasted if re.match(r"\w+://", pasted) else f"http://{pasted}")
        return HomeAssistant(url=str(url.origin())).url
    except ValueError:
        raise WrongField(
            "url", say("That is not an address. Copy it from the top of a Home Assistant page.")
        ) from None


def token_in(pasted: str) -> str:
    """Return the token without the quotes, line breaks or "Bearer" that came with it."""
    return "".join(pasted.strip("\"'“” ").removeprefix("Bearer ").split())


def authority_in(typed: str) -> Path | None:
    """Return the file of a certificate authority, if one is named."""
    if not typed:
        return None
    try:
        path = Path(typed).expanduser().absolute()
        if path.is_file():  # Reading a pipe or a device might never end.
            ssl.create_default_context(cafile=path)
            return path
    except (OSError, RuntimeError, ValueError):
        pass
    raise WrongField(
        "ca_file", say("Dobby's machine has no PEM certificate there that Dobby can read.")
    )


def explained(failure: BadToken | Unreachable, endpoint: HassEndpoint) -> WrongField:
    """Return the field at fault, with what to do about it."""
    url, cause = URL(endpoint.url), failure.__cause__
    if isinstance(failure, BadToken):
        return WrongField(
            "token",
            say(
                "Home Assistant refused that token. Check that all of it was copied, or make a new"
                " one. Many wrong tries can make Home Assistant block this machine."
            ),
        )
    if isinstance(cause, ssl.SSLCertVerificationError):
        return _about_the_certificate(cause, url)
    if isinstance(cause, ssl.SSLError):
        why = say("{url} does not answer securely. Try it with http://.", url=identifier(str(url)))
    elif isinstance(cause, socket.gaierror):
        why = say(
            "Dobby's machine cannot find {host}. Check the spelling, or use the IP address that"
            " Home Assistant shows under Settings → System → Network.",
            host=identifier(url.host or ""),
        )
    else:
        why = sentences(failure.message, _what_to_try(url, cause))
    return WrongField("url", why)


def _about_the_certificate(error: ssl.SSLCertVerificationError, url: URL) -> WrongField:
    if error.verify_code in _WRONG_NAME:
        return WrongField(
            "url",
            say(
                "Home Assistant's certificate is not for {host}. Use the name that is on it.",
                host=identifier(url.host or ""),
            ),
        )
    if error.verify_code in _OUT_OF_DATE:
        return WrongField(
            "url",
            say(
                "Home Assistant's certificate is out of date. Renew it, or check the date on"
                " Dobby's machine."
            ),
        )
    return WrongField(
        "ca_file",
        say(
            "Dobby does not trust Home Assistant's certificate. If you made it yourself, copy its"
            " authority's PEM file to Dobby's machine, and give that file's path here."
        ),
    )


def _what_to_try(url: URL, cause: BaseException | None) -> Message:
    if url.explicit_port is None and url.scheme == "http":
        return say("Its address usually ends in :8123.")
    if isinstance(cause, OSError):
        return say("Check that it opens in a browser, and that Dobby is on the same network.")
    if cause and url.scheme == "http":
        return say("If its address starts with https://, include that.")
    return NOTHING
