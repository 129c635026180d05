"""`POST /mcp`, once the house file has turned it on."""

from dataclasses import replace

from aiohttp import web

from dobby.channels.web.context import CONTEXT
from dobby.channels.web.guard import ASKER
from dobby.channels.web.problems import Problem
from dobby.values.tasks import imported

routes = web.RouteTableDef()


@routes.post("/mcp")
async def serve(request: web.Request) -> web.Response:
    context, asker = request.app[CONTEXT], request[ASKER]
    if not context.readings.house.mcp:
        raise Problem(404, "MCP is off. Put mcp: true in the house file.")
    if not asker.agent:  # Whatever its token says, what calls here is one.
        asker = replace(asker, agent=True, speaker=f"{asker.speaker}'s agent")
    context.pace.admit(asker)
    protocol = await imported("dobby.channels.mcp.protocol")
    response: web.Response = await protocol.answer(request, context.agents, asker)
    return response
