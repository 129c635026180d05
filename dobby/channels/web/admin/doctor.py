"""The doctor's findings, as a page and as JSON, and the encoder's download."""

from typing import Any

from aiohttp import web

from dobby.channels.web.admin.pages import as_owner
from dobby.channels.web.bodies import as_json, see
from dobby.channels.web.layout import framed
from dobby.channels.web.rendering import page
from dobby.host.encoder_files import MEGABYTES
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
    return framed(request, "admin/doctor.html", findings=findings, **await encoder_panel(request))


async def encoder_panel(request: web.Request) -> dict[str, Any]:
    """Return what `encoder_download.html` needs."""
    services = await as_owner(request)
    download = services.encoder_download
    needs_encoder = download.percent is None and await download.is_needed(services.readings.house)
    return {"download": download, "needs_encoder": needs_encoder, "megabytes": MEGABYTES}


@routes.get("/admin/encoder")
async def show_download(request: web.Request) -> web.Response:
    return page("admin/encoder_download.html", is_redrawn=True, **await encoder_panel(request))


@routes.post("/admin/encoder")
async def start_download(request: web.Request) -> web.Response:
    services = await as_owner(request)
    if await services.encoder_download.is_needed(services.readings.house):
        services.encoder_download.start()
    return see("/admin/doctor")
