import csv
import io
from datetime import timedelta

import pytest
from playwright.async_api import expect

FORMULA = '=HYPERLINK("x", "é"), or so'


async def exported(rig, query="", **options):
    text = await rig.get(f"/record.csv{query}", **options)
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


@pytest.fixture
async def busy(rig):
    await rig.done("set downstairs to 72")
    await rig.done("coffee maker on", token=await rig.mint("robin"))
    await rig.world.change("light.floor_lamp", brightness=255)
    await rig.world.change("sensor.outside", native_value=-3.5)
    await rig.reads("outside", temperature=-3.5)
    await rig.settle()
    return rig


async def test_the_record_is_filtered_exported_and_opened_into_three_records(busy, visit):
    page = await visit(path="/record")
    rows = page.locator(".ledger li p")
    await expect(rows).to_contain_text(
        [
            "Floor lamp: at 100% Outside Dobby",
            "Turn on the coffee maker Robin · Thread",
            "Set the downstairs thermostat to 72° Alex · Thread",
        ]
    )
    await page.get_by_text("Filters").click()
    await page.get_by_label("Asked by").select_option("robin")
    await page.get_by_role("button", name="Apply").click()
    await expect(rows).to_have_count(1)
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Export CSV").click()
    text = (await (await download.value).path()).read_text("utf-8-sig")
    assert [(it["person"], it["outcome"]) for it in csv.DictReader(io.StringIO(text))] == [
        ("robin", "held")
    ]
    await rows.click()
    await expect(page.locator(".truths h2")).to_have_text(["Intended", "Accepted", "Observed"])
    await expect(page.locator(".ended")).to_contain_text("HELD")


async def test_each_filter_narrows_the_record(busy):
    today = busy.services.readings.locale.date(busy.clock.now())
    for query, devices in {
        "show=commands": ["coffee_maker", "downstairs"],
        "show=changes": ["floor_lamp"],
        "show=readings&room=Outside": ["outside"],
        "room=Kitchen": ["coffee_maker"],
        "device=downstairs": ["downstairs"],
        "outcome=confirmed": ["downstairs"],
        "channel=card": [],
        f"from={today - timedelta(1)}&to={today}&room=Hall": ["downstairs"],
        "to=2020-01-01": [],
    }.items():
        assert [it["device"] for it in await exported(busy, f"?{query}")] == devices, query
    assert (await exported(busy, "?show=readings"))[0]["value"] == "-3.5"


async def test_an_outage_is_one_gap_for_all_its_devices(rig):
    rig.link.cut(for_good=True)
    await rig.unknown("garage")
    rig.clock.stepped += 600
    rig.link.mend()
    await rig.reads("garage")
    await rig.settle()
    gaps = await exported(rig, "?show=gaps")
    assert len(gaps) <= 4  # They may lie either side of a second, or of a minute.
    assert all("not observed for 10 minutes" in it["what"] for it in gaps)
    assert gaps[0]["remark"] == "Home Assistant is unreachable."


async def test_text_that_looks_like_a_formula_stays_text_in_the_export(idle):
    rig = await idle.start(devices={"kitchen_light": {"name": FORMULA}})
    await rig.ends(await rig.tap("kitchen_light", "turn_on"), "confirmed")
    (row,) = await exported(rig)
    assert row["name"] == f"'{FORMULA}"
    assert row["time"] <= row["accepted"] <= row["observed"]


async def test_a_guest_and_a_child_find_nothing_that_is_hidden_from_them(busy):
    sam, maya = {"token": await busy.mint("sam")}, {"token": await busy.mint("maya")}
    await busy.done("reading lamp on")
    await busy.done("floor lamp off", **sam)
    await busy.world.request("POST", "/api/states/person.robin", {"state": "not_home"})
    await busy.reads("robin", place="away")
    await busy.world.request(
        "POST",
        "/api/states/person.robin",
        {"state": "home", "attributes": {"friendly_name": "Robin"}},
    )
    await busy.settle()
    assert "robin" in {it["device"] for it in await exported(busy)}
    assert "robin" not in {it["device"] for it in await exported(busy, **maya)}
    assert [(it["device"], it["person"]) for it in await exported(busy, **sam)] == [
        ("floor_lamp", "sam"),
        ("floor_lamp", ""),
    ]
    assert "Alex" not in await busy.get("/devices/reading_lamp", **sam)
    for path, status in (("/devices/robin", 404), ("/record?device=robin", 400)):
        assert (await busy.send("GET", path, **maya))[0] == status


async def test_a_command_that_is_still_open_is_completed_on_its_page(rig, visit):
    page = await visit(path=f"/commands/{await rig.tap('porch_light', 'turn_on')}")
    await expect(page.locator(".ended")).to_contain_text("Waiting")
    await rig.world.change("light.porch", is_on=True)
    await expect(page.locator(".truths li").last).to_contain_text("reported it on")


async def test_bad_filters_are_refused_with_the_cause(rig):
    for path, cause in {
        "/record?from=31/01/2027": "such as 2027-01-31",
        "/record?to=9999-12-31": "such as 2027-01-31",
        "/record.csv?from=2027-02-01&to=2027-01-01": "is after",
        "/record?channel=%00": "not one of the choices",
        "/record?before=yesterday": "not a place in the record",
        "/devices/garage?span=year": "day, week or month",
        "/devices/garage?back=99999": "at most 1000",
    }.items():
        status, text = await rig.send("GET", path)
        assert (status, cause in text) == (400, True), path
