"""What pages offer an owner who has no shell, and a shared screen inside Home Assistant."""

import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from dobby.ai.server_errors import refusal
from dobby.host.folders import DataFolder
from dobby.house.parsing import BadHouse
from tests.channels.test_ingress import KIM, started
from tests.rig.forms import Visitor
from tests.rig.house import bare_house, parsed

NEEDS_A_SHELL = re.compile(r"DOBBY_|\bdobby (backup|token|link|run)|localhost|mount it")


@pytest.fixture
def as_an_add_on(monkeypatch):
    monkeypatch.setenv("DOBBY_IS_ADD_ON", "yes")


@pytest.mark.usefixtures("as_an_add_on")
async def test_an_add_on_gives_no_advice_that_needs_a_shell(idle, tmp_path):
    rig, send = await started(idle)

    async def text_of(path):
        answer = await send("u-alex", "GET", path)
        assert answer.status == 200
        return answer.text

    texts = [await text_of(f"/admin/{it}") for it in ("edit/house", "edit/model", "ai")]
    assert ("web.public_url" in texts[0], "home_assistant.url" in texts[0]) == (True, False)
    doctor = replace(rig.services.doctor, data=DataFolder(tmp_path))
    for folder, advice in (
        (None, "if they include this add-on"),
        (str(tmp_path), "one each night"),
        (str(tmp_path / "gone"), "beside the house file"),
    ):
        await rig.services.house_file.edit({"backups": {"keep": 7, "folder": folder}})
        findings = await doctor.examine(rig.services.house_file.house, None)
        texts.append(" ".join(str(it.text) for it in findings))
        assert advice in texts[-1]
    usual_name = {"Host": "homeassistant.local:4000"}
    async with rig.http.get(f"{rig.url}/api/devices", headers=usual_name) as answer:
        assert answer.status == 401
        texts.append((await answer.json())["error"])
    with pytest.raises(BadHouse, match="Configuration tab") as mistake:
        parsed(bare_house(model={"base_url": "http://model/v1", "name": "m", "key": "hush"}))
    texts += [str(mistake.value), str(refusal(401, {}, "", "http://model/v1", None))]
    assert [found[0] for it in texts if (found := NEEDS_A_SHELL.search(it))] == []


async def test_an_owner_makes_a_token_with_the_rights_that_they_chose(rig):
    owner, tap = Visitor(rig, rig.token), "/api/devices/kitchen_light/turn_on"
    made = await owner.post("/admin/tokens", {"person": "robin", "name": "<i>", "read_only": "on"})
    (token,) = re.findall(r'value="(dobby_[\w-]+)"', made.text)
    assert (await rig.send("GET", "/api/devices", token=token))[0] == 200
    assert "read-only" in str(await rig.send("POST", tap, token=token))
    listed = await rig.get("/admin/sign-ins")
    assert ("Token “&lt;i&gt;”" in listed, token in listed) == (True, False)
    assert (await owner.post("/admin/tokens", {"person": "nobody"})).status == 422


async def test_in_home_assistants_frame_a_request_is_read_and_a_speaker_is_chosen(
    idle, ingress_proxy, browser
):
    rig, send = await started(idle)
    await send("u-kim", "POST", "/ask-to-join", headers=KIM)
    port = rig.ingress.port
    expect.set_options(timeout=20_000)
    async with await browser.new_context(viewport={"width": 390, "height": 800}) as context:
        await ingress_proxy.sign_in(context, "u-alex")
        page = await context.new_page()
        async with page.expect_websocket():
            await page.goto(f"{ingress_proxy.root(port)}/")
        await expect(page.get_by_role("link", name="1 person waiting to be let in")).to_be_visible()
        await page.get_by_role("button", name="The whole thread").click()
        await expect(page.get_by_text("who signs in to Home Assistant")).to_be_in_viewport()
        await expect(page.locator("#examples")).to_be_hidden()
        await page.get_by_role("button", name="This is Kitchen tablet").click()
        await expect(page.locator("#lines")).to_contain_text("can now open Dobby")

        await ingress_proxy.sign_in(context, "u-kim")
        async with page.expect_websocket():
            await page.goto(f"{ingress_proxy.root(port)}/devices/downstairs")
        dial = page.locator(".card [type=range]").first
        await expect(dial).to_have_attribute("max", "74")
        await page.get_by_label("Who is speaking").select_option("maya")
        await expect(dial).to_have_attribute("max", "72")
        paths = {it["name"]: it["path"] for it in await context.cookies()}
        assert paths["dobby_ingress_speaker"] == f"/api/hassio_ingress/{port}/"
