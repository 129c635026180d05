"""Home Assistant's own ingress view, in front of a stand-in for the Supervisor's half.

Home Assistant's Python runs this file. It starts no Home Assistant, prints its address, and stops
when its standard input closes. An ingress token is a port on loopback, and a session is a user id.
"""

import asyncio
import socket
import sys

import aiohttp
from aiohttp import web
from homeassistant.components.hassio.handler import SupervisorConnection
from homeassistant.components.hassio.ingress import HassIOIngress
from homeassistant.components.http.headers import setup_headers
from yarl import URL

NOT_PASSED_ON = ("content-length", "content-encoding", "transfer-encoding", "sec-websocket-")
# The panel that holds the frame, with the two messages of Home Assistant's that Dobby uses.
PANEL = """<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 0; height: 100vh; display: grid; grid-template-rows: 40px 1fr">
<header style="font: 16px/40px sans-serif; padding: 0 16px; background: #ddd">Dobby</header>
<iframe title="Dobby" style="border: 0; width: 100%; height: 100%"></iframe>
<script>
const [, prefix, slug] = location.pathname.match(/^(.app.([^/]+))/);
addEventListener("message", ({ source, data }) => {
  const route = { prefix, path: location.pathname.slice(prefix.length) };
  if (data.type === "home-assistant/navigate") history.replaceState(null, "", data.path);
  else source.postMessage({ type: "home-assistant/properties", route }, "*");
});
document.querySelector("iframe").src = `/api/hassio_ingress/${slug}/`;
</script>"""


def passed_on(headers, *others):
    dropped = (*NOT_PASSED_ON, *others)
    return [(name, it) for name, it in headers.items() if not name.lower().startswith(dropped)]


async def pump(source, sink):
    async for message in source:
        await sink.send_str(message.data)


def supervisor(http):
    async def forward(request):
        if not (user := request.cookies.get("ingress_session")):
            raise web.HTTPUnauthorized
        port, path = int(request.match_info["port"]), f"/{request.match_info['path']}"
        url = URL.build(scheme="http", host="127.0.0.1", port=port, path=path, query=request.query)
        headers = [
            *passed_on(request.headers, "x-remote-user-"),
            ("X-Remote-User-Id", user),
            ("X-Remote-User-Name", user),
            ("X-Remote-User-Display-Name", user.title()),
        ]
        try:
            if request.headers.get("Upgrade", "").lower() == "websocket":
                return await forward_socket(request, url, headers)
            async with http.request(
                request.method,
                url,
                headers=headers,
                data=await request.read(),
                allow_redirects=False,
                skip_auto_headers=["Content-Type"],
            ) as answer:
                return web.Response(
                    status=answer.status,
                    headers=passed_on(answer.headers, "content-type"),
                    content_type=answer.content_type,
                    body=await answer.read(),
                )
        except aiohttp.ClientError:
            raise web.HTTPBadGateway from None

    async def forward_socket(request, url, headers):
        await (ours := web.WebSocketResponse()).prepare(request)
        async with http.ws_connect(url, headers=headers) as theirs:
            pumps = [asyncio.create_task(pump(*it)) for it in ((ours, theirs), (theirs, ours))]
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        return ours

    app = web.Application()
    app.router.add_route("*", r"/ingress/{port:\d+}/{path:.*}", forward)
    return app


def core(http, supervisors_url):
    view, app = HassIOIngress(SupervisorConnection(http, URL(supervisors_url))), web.Application()

    async def ingress(request):
        return await view.get(request, **request.match_info)

    async def panel(_request):
        return web.Response(text=PANEL, content_type="text/html")

    setup_headers(app, use_x_frame_options=True)
    app.router.add_route("*", view.url, ingress)
    app.router.add_get("/app/{rest:.*}", panel)
    return app


async def serve(app):
    await (runner := web.AppRunner(app)).setup()
    listener = socket.create_server(("127.0.0.1", 0))
    await web.SockSite(runner, listener).start()
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


async def main():
    async with aiohttp.ClientSession(
        cookie_jar=aiohttp.DummyCookieJar(), connector=aiohttp.TCPConnector(force_close=True)
    ) as http:
        sys.stdout.write(f"{await serve(core(http, await serve(supervisor(http))))}\n")
        sys.stdout.flush()
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(main())
