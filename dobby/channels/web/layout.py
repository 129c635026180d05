"""What surrounds every page of a signed-in person: navigation, the time, and any trouble."""

from collections.abc import Mapping
from datetime import time, timedelta
from typing import Any

from aiohttp import web

from dobby.channels.web import static_files
from dobby.channels.web.health import banner
from dobby.channels.web.language_menu import language_choices
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.rendering import digest, page
from dobby.channels.web.services import SERVICES, Services
from dobby.devices.speech import ANNOUNCE
from dobby.house import rights
from dobby.readings.energy import sees_the_meters
from dobby.readings.latest import View
from dobby.values.hours import Hours
from dobby.values.requests import Asker
from dobby.wording import Message

_NIGHT = Hours(time(22), time(6))  # Unless there are quiet hours.


def page_version(view: View) -> str:
    """Return a digest of a page's code, language, frame and rights. A change reloads the page."""
    house = view.house
    names = [(key, person.name) for key, person in house.people.items()]
    person = house.people.get(view.person)
    return digest(
        static_files.RELEASE,
        view.language.code,
        view.language_code,
        house.language,
        house.name,
        view.reader,
        person,
        names,
        list(house.rooms),
        not house.devices,
        _shows_energy(view),
        _has_speakers(view),
    )


def _shows_energy(view: View) -> bool:
    return bool(view.house.energy.meters) and sees_the_meters(view)


def _has_speakers(view: View) -> bool:
    return any(it.kind.action(ANNOUNCE) for it in view.house.devices.values())


def _language_menu(asker: Asker, view: View) -> Mapping[str, Message]:
    """Return no choices while a shared screen follows the language of somebody who is at it."""
    house = view.house
    if asker.named and house.people[asker.named].language:
        return {}
    return language_choices(house.people[asker.person].language, house.language)


def pulse(services: Services, asker: Asker) -> dict[str, Any]:
    """Return the time and any trouble. A tablet's own clock and zone cannot be relied on."""
    house, locale, now = services.readings.house, services.readings.locale, services.clock.now()
    night = house.people[asker.person].quiet_hours or house.quiet_hours or _NIGHT
    yesterday = locale.at(locale.date(now) - timedelta(1))
    return {
        "now": now.isoformat(),
        "time": locale.time(now),
        "today": locale.day(now),
        "yesterday": locale.day(yesterday),
        "night": night.end_of(now, locale) is not None,
        "ai": not services.gateway.off,
        "trouble": banner(services, asker),
    }


def framed(request: web.Request, template: str, **values: Any) -> web.Response:
    """Render a page of a signed-in person, with `frame` and `locale` among its values."""
    services, asker, view = request.app[SERVICES], request[ASKER], view_of(request)
    frame = {
        "house": view.house,
        "key": asker.person,
        "person": view.house.people[asker.person],
        "named": asker.named,
        "languages": _language_menu(asker, view),
        "speaker_cookie": services.access.speaker_cookie,
        "may_edit_house": rights.may_change_house_file(asker, view.house),
        "shows_energy": _shows_energy(view),
        "may_announce": _has_speakers(view),
        "place": request.path.split("/")[1],
        "version": page_version(view),
        "revision": services.card_revisions.now,
        "pulse": pulse(services, asker),
    }
    response = page(template, frame=frame, locale=view.locale, **values)
    services.access.renew_cookie(request, response)
    return response
