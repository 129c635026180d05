"""`POST /mcp`, once the house file has turned it on."""

from dataclasses import replace

from aiohttp import web

from dobby.channels.web.middleware import ASKER
from dobby.channels.web.problems import Problem
from dobby.channels.web.services import SERVICES
from dobby.values.tasks import imported
from dobby.wording import say

routes = web.RouteTableDef()


@routes.post("/mcp")
async def serve(request: web.Request) -> web.Response:
    services, asker = request.app[SERVICES], request[ASKER]
    if not services.readings.house.mcp:
        raise Problem(404, say("MCP is off. Put mcp: true in the house file."))
    if not asker.agent:  # Whatever its token says, what calls here is one.
        asker = replace(asker, agent=True, speaker=f"{asker.speaker}'s agent")
    services.rate_limiter.admit(asker)
    protocol = await imported("dobby.channels.mcp.protocol")
    response: web.Response = await protocol.answer(request, services.agent_tools, asker)
    return response
