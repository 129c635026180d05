"""The manual's recipes, against the real servers at the versions that it names."""

import re
import shlex
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml
from aiohttp import test_utils, web

from dobby.host.folders import programs_folder
from dobby.host.programs import fetched, run_to_end
from tests.rig.house import ROOT
from tests.rig.model import calls, says

BLOCKS = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/outside-tools.md").read_text(), re.DOTALL)
RECIPES = {key: it for block in BLOCKS for key, it in yaml.safe_load(block)["outside"].items()}


def installed(key, *arguments):
    """What uvx would fetch is among the test tools already."""
    name, _, pinned = shlex.split(RECIPES[key]["command"])[1].partition("@")
    assert version(name) == pinned
    return [str(Path(sys.executable).with_name(name)), *map(str, arguments)]


@pytest.fixture
def use(idle, model):
    async def using(key, command, tool, **arguments):
        """What the model is told by one read."""
        recipe = RECIPES[key] | {"command": command, "timeout": "2m"}
        await idle.start(model=model.settings(), outside={key: recipe})
        model.script = [calls((f"{key}__{tool}", arguments)), says("Read.")]
        await idle.say(f"have a peek at the {key}")
        listed = idle.services.readings.house.outside[key].levels
        assert {it for it in model.offered() if "__" in it} == {f"{key}__{it}" for it in listed}
        return model.requests[-1]["messages"][-1]["content"]

    return using


async def test_notes(use, idle, model, tmp_path):
    package = shlex.split(RECIPES["notes"]["command"])[2]
    prefix = programs_folder() / f"notes-server-{package.rpartition('@')[2]}"
    node = prefix / "bin/node"

    async def install():
        npm = (node, prefix / "bin/npm", "install", "--global", "--ignore-scripts")
        await run_to_end("Installing the notes server", *npm, "--prefix", prefix, package)

    await fetched("Node.js", "nodejs 24.*", prefix, install)
    (vault := tmp_path / "vault").mkdir()
    (note := vault / "Boiler.md").write_text("Top up to 1.5 bar.")
    command = list(map(str, (node, prefix / "bin/mcp-server-filesystem", vault)))
    assert "1.5 bar" in await use("notes", command, "read_text_file", path=str(note))

    model.script = [calls(("notes__write_file", {"path": str(note), "content": "2 bar."}))]
    await idle.say("make it two")
    assert note.read_text() == "Top up to 1.5 bar."
    await idle.proceed((await idle.proposals())[0])
    await idle.hears("Notes answered")
    assert note.read_text() == "2 bar."


async def test_a_repository(use, idle, model, tmp_path):
    await run_to_end("git", "git", "init", "--quiet", repo := tmp_path / "config")
    (repo / "lights.yaml").write_text("dim: true")
    command = installed("repo", "--repository", repo)
    assert "lights.yaml" in await use("repo", command, "git_status", repo_path=str(repo))

    model.script = [calls(("repo__git_add", {"repo_path": str(repo), "files": ["lights.yaml"]}))]
    await idle.say("stage it")
    await idle.proceed((await idle.proposals())[0])
    await idle.hears("Repo answered")
    assert b"lights.yaml" in (repo / ".git/index").read_bytes()


async def test_web_pages(use, monkeypatch):
    async def page(_request):
        return web.Response(
            text="<html><p>Grants have doubled.</p></html>", content_type="text/html"
        )

    # If it finds Node.js, the server first installs packages for it.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    app = web.Application()
    app.router.add_get("/news", page)
    async with test_utils.TestServer(app) as site:
        command, url = installed("web", "--allow-private-ips"), str(site.make_url("/news"))
        assert "Grants have doubled." in await use("web", command, "fetch", url=url)


async def test_a_server_at_an_address_with_a_token(idle, model, monkeypatch):
    """Dobby's own MCP server stands in for one."""
    rig = await idle.start(mcp=True)
    monkeypatch.setenv("CABIN_TOKEN", await rig.mint("robin", agent=True))
    cabin = {"url": f"{rig.url}/mcp", "bearer": "CABIN_TOKEN", "read": ["device_read"]}
    cabin |= {"purpose": "the cabin", "people": ["alex"]}
    await rig.reload(mcp=True, model=model.settings(), outside={"cabin": cabin})
    model.script = [calls(("cabin__device_read", {"device": "kitchen_light"})), says("Off.")]
    await rig.say("all well up at the cabin?")
    assert "The kitchen light is off." in model.requests[-1]["messages"][-1]["content"]
