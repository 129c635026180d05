"""The route by which a person chooses their language."""

from aiohttp import web
from pydantic import BaseModel, ConfigDict

from dobby.channels.web.bodies import as_json, body
from dobby.channels.web.middleware import ASKER
from dobby.channels.web.problems import unless_refused
from dobby.channels.web.services import SERVICES
from dobby.house.scalars import LanguageCode
from dobby.services.language_choice import choose_language

routes = web.RouteTableDef()


class LanguageChoice(BaseModel):
    """A language's code, or null to follow the house."""

    model_config = ConfigDict(extra="forbid")

    language: LanguageCode | None


@routes.put("/api/language")
async def choose(request: web.Request) -> web.Response:
    services, asker = request.app[SERVICES], request[ASKER]
    choice = await body(request, LanguageChoice)
    services.rate_limiter.admit(asker)
    unless_refused(await choose_language(services.house_file, asker, choice.language))
    return as_json({"language": services.readings.house.language_of(asker.person)})
