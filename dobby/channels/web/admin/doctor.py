"""The doctor's findings, as a page and as JSON."""

from aiohttp import web

from dobby.channels.web.admin.pages import as_owner
from dobby.channels.web.bodies import as_json
from dobby.channels.web.layout import framed
from dobby.maintenance.findings import HOUSE_FILE, Finding, Verdict

routes = web.RouteTableDef()


async def _findings(request: web.Request) -> list[Finding]:
    services = await as_owner(request)
    found = await services.doctor.examine(services.readings.house, services.gateway.off)
    if trouble := services.house_file.trouble:
        others = (it for it in found if it.subject != HOUSE_FILE)
        return [Finding(HOUSE_FILE, Verdict.BAD, trouble.message), *others]
    return found


@routes.get("/api/doctor")
async def get_findings(request: web.Request) -> web.Response:
    return as_json({"findings": await _findings(request)})


@routes.get("/admin/doctor")
async def show_findings(request: web.Request) -> web.Response:
    findings = sorted(await _findings(request), key=lambda it: -list(Verdict).index(it.verdict))
    return framed(request, "admin/doctor.html", findings=findings)
