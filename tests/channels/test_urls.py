"""Every URL is made the one way, so that Dobby works under a path prefix."""

import json
import re
from pathlib import Path

import pytest

from dobby import channels
from dobby.channels.web.ingress import Ingress
from dobby.channels.web.static_files import RELEASE
from dobby.house.parsing import BadHouse
from tests.rig.house import bare_house, parsed
from tests.rig.ingress import PREFIX, as_supervisor
from tests.rig.pages import every_page

CHANNELS = Path(channels.__file__).parent
ADDRESS = r'\b(?:href|src|srcset|action|formaction|data-post|data-live)="([^"]*)'


def found(suffix, pattern):
    return [
        (path.name, match)
        for path in CHANNELS.rglob(f"*.{suffix}")
        for match in re.findall(pattern, path.read_text())
    ]


def test_no_template_has_a_url_without_the_root():
    addresses = found("html", ADDRESS)
    assert len(addresses) > 100
    bare = {it for it in addresses if not re.match(r"{{ (root|static)\(\) }}|[#?]|[a-z]+$", it[1])}
    assert bare == {
        ("device.html", f"{{{{ here }}}}&amp;back={{{{ back {it} 1 }}}}") for it in "+-"
    }


def test_templates_name_static_files_by_release():
    """A module that a page reaches by two URLs runs twice."""
    assert found("html", r"/static/[\w/-]+\.\w+") == []


async def test_only_this_releases_static_files_may_be_kept(rig):
    current = f"/static/v-{RELEASE}"
    assert f'href="{current}/dobby.css"' in await rig.get("/")
    for path, expected in {
        f"{current}/dobby.css": (200, "max-age=31536000, immutable"),
        f"{current}/font/figtree.woff2": (200, "max-age=31536000, immutable"),
        f"{current}/missing.css": (404, "no-cache"),
        f"{current}/offline.js": (404, "no-cache"),
        "/static/v-earlier/dobby.css": (200, "no-cache"),
        "/static/dobby.css": (200, "no-cache"),
    }.items():
        async with rig.http.get(rig.url + path) as answer:
            assert (answer.status, answer.headers["Cache-Control"]) == expected, path
    assert current not in await rig.get("/static/offline.html")


def test_no_script_or_stylesheet_has_a_url_without_the_root():
    assert len(found("js", r"""url\(["'`]/""")) > 15
    assert found("js", r"""(?<!url\()(?<!split\()["'`]/[\w"'`$].*|path=/.*""") == []
    assert found("css", r"""(?:url\(|@import )["']?/.*""") == []


def test_every_redirect_is_made_by_see():
    redirects = found("py", r'"Location"|HTTP(?:Found|SeeOther|Moved\w+|\w+Redirect)')
    assert redirects == [("bodies.py", '"Location"')]


@pytest.fixture
def with_ingress(idle):
    idle.ingress = Ingress(0, "127.0.0.1")


async def test_every_page_keeps_within_the_prefix_and_sets_no_cookie(with_ingress, eventful):
    rig = eventful
    await rig.services.house_file.edit({"people": {"alex": {"ha_user": "u1"}}})
    await rig.get("/")  # Cards that were drawn for the ordinary port must not be used again.
    stray = {"Cookie": f"dobby_{rig.port}={rig.token}"}
    for path in ("/", *await every_page(rig)):
        answer = await as_supervisor(rig.http, rig.ingress.port, "u1", "GET", path, headers=stray)
        assert answer.status == (404 if path in ("/sign-in", "/nowhere") else 200), path
        rooted = [it for it in re.findall(ADDRESS, answer.text) if it.startswith("/")]
        assert rooted
        assert [it for it in rooted if not it.startswith(f"{PREFIX}/")] == [], path
        assert not any(it.count(PREFIX) > 1 or "webmanifest" in it for it in rooted), path
        assert answer.cookies == {}


async def test_a_public_url_may_have_a_path(idle):
    rig = await idle.start(web={"public_url": "https://example.org/home/dobby/"})
    proxied = {"Host": "example.org", "Origin": "https://example.org"}
    link = f"{rig.url}/sign-in/{(await rig.invite()).link}"
    async with rig.http.post(link, headers=proxied, allow_redirects=False) as answer:
        (cookie,) = answer.cookies.values()
        assert (answer.headers["Location"], cookie["path"]) == ("/home/dobby/", "/home/dobby/")
        assert cookie["secure"]
    assert 'href="/home/dobby/record"' in await rig.get("/", headers=proxied)
    assert 'href="/record"' in await rig.get("/")
    manifest = json.loads(await rig.get("/static/app.webmanifest", headers=proxied))
    assert manifest["scope"] == "/home/dobby/"
    assert manifest["icons"][0]["src"].startswith("/home/dobby/static/")
    _, page = await rig.send("POST", "/admin/invitations", data={"person": "robin"})
    assert "https://example.org/home/dobby/sign-in/" in page


@pytest.mark.parametrize("path", ["//evil.example", "/a b", '/a"b', "/a;b"])
def test_a_public_urls_path_must_be_plain(path):
    with pytest.raises(BadHouse, match="its path may hold only"):
        parsed(bare_house(web={"public_url": f"https://example.org{path}"}))
