"""A period's electricity, from a real record, and through each channel."""

import html
import re
from datetime import UTC, datetime, timedelta

import pytest

from dobby.readings.energy import AskEnergy, EnergyTopic, Meters
from dobby.readings.energy_answers import EnergyAnswers
from dobby.readings.latest import Readings
from dobby.readings.reading import Reading
from dobby.record import folding
from dobby.record.connections import OwnServer
from dobby.values.locale import Locale
from dobby.values.periods import Period
from tests.rig.forms import Visitor
from tests.rig.house import bare_house, parsed
from tests.rig.pseudo_language import escaped_english, pseudo_language

START = datetime(2020, 1, 6, tzinfo=UTC)
DAY = Period(START, START + timedelta(1))
PRICES = {"price": "0.25", "export_price": "0.1", "currency": "EUR"}


async def store(sql, device, unit, by_hour, gaps=()):
    field = "energy" if unit.endswith("h") else "draw"
    await sql.execute("SELECT make_observed_month(2020, 1)")
    await sql.executemany(
        """INSERT INTO observed (at, device, field, number, unit, cause, assumed)
           VALUES ($1, $2, $3, $4, $5, 'outside', false)""",
        [(START + timedelta(hours=at), device, field, n, unit) for at, n in by_hour.items()],
    )
    await sql.executemany(
        "INSERT INTO gaps VALUES (gen_random_uuid(), $1, $2, $3, 'unavailable')",
        [(device, *(START + timedelta(hours=it) for it in gap)) for gap in [(-9, -8), *gaps]],
    )


def readings(energy, **types):
    devices = {key: {"type": it, "entity": f"sensor.{key}"} for key, it in types.items()}
    return Readings(parsed(bare_house(devices=devices, energy=energy | PRICES)), Locale())


async def test_a_day_adds_up_from_meters_of_every_kind(rig):
    async def said(house, topic=EnergyTopic.USE, period=DAY):
        answers = EnergyAnswers(rig.services.record.queries, house.view("alex"), DAY.end)
        text, _ = await answers.answer(AskEnergy(topic, period))
        assert not escaped_english(text.render(pseudo_language()), "clamp | bought | sold")
        return str(text)

    await store(
        rig.sql, "bought", "Wh", {-1: 500_000, 6: 504_000, 6.1: 0, 6.2: 504_000, 23: 510_000}
    )
    await store(rig.sql, "sold", "kWh", {-1: 9, 0.1: 0, 15: 4})
    await store(rig.sql, "roof", "MWh", {-1: 2, 15: 2.012})
    await store(rig.sql, "clamp", "kW", {-1: 1, 10: -2, 12: None, 14: 0.5}, gaps=[(20, 24)])
    types = {"bought": "energy", "sold": "energy", "roof": "energy", "clamp": "power"}

    totals = readings({"grid": "bought, clamp", "export": "sold", "solar": "roof"}, **types)
    assert await said(totals) == (
        "The house used 18 kWh. The solar panels made 12 kWh. The grid supplied 10 kWh. The house"
        " sent 4 kWh to the grid. At €0.25 a kWh, the electricity cost €2.50. Export earned €0.40."
        " That is on Mon 6 Jan."
    )
    only_power = await said(readings({"grid": "clamp", "solar": "roof"}, **types))
    assert only_power.startswith("The house used about 21 kWh.")
    assert only_power.endswith("6 hours went unobserved, in 2 gaps.")
    earlier = Period(START - timedelta(9), START - timedelta(8))
    assert (await said(totals, period=earlier)).startswith("I cannot tell the house's use")
    assert await said(readings({"solar": "roof"}, **types), EnergyTopic.MOST) == (
        "Of the devices that measure it, the clamp (about 13 kWh) used the most. Next: the bought"
        " (10 kWh) and the sold (4 kWh). That is on Mon 6 Jan. Some devices went unobserved for"
        " part of that time, and may have used more."
    )


async def test_folding_changes_no_total(rig):
    minutes = range(-60, 1440)
    lifetime = {it / 60: 0 if it in (200, 600) else 9000 + it / 100 for it in minutes}
    await store(rig.sql, "bought", "kWh", lifetime)
    await store(rig.sql, "roof", "kWh", {it / 60: (it - 450) % 1440 / 100 for it in minutes})
    await store(rig.sql, "whole", "W", {it / 60: 1000 * (it % 2) for it in minutes})
    energy = {"grid": "bought", "solar": "roof", "use": "whole"}
    house = readings(energy, bought="energy", roof="energy", whole="power")
    for _ in ("whole", "folded"):
        found = await Meters(rig.services.record.queries, house).balance(DAY)
        assert (found.imported, found.solar, found.use) == pytest.approx((14.4, 14.39, 12))
        assert found.unobserved == ()
        await folding.fold(OwnServer(rig.database.url), START + timedelta(60))
    assert await rig.rows("SELECT FROM folded")


async def test_an_owner_names_the_meter_and_every_channel_answers(idle):
    parts = {"entities": {"energy": "sensor.house_energy"}}
    rig = await idle.start(
        devices={"mains": {"type": "power", "entity": "sensor.house_power", **parts}}
    )
    owner = Visitor(rig, rig.token)
    assert "under Energy" in (await rig.get("/api/energy"))["now"]["text"]
    form = (await owner.open("/admin/edit/energy")).form("/admin/edit/energy")
    await owner.post("/admin/edit/energy", form.filled({"grid": "mains", **PRICES}))
    await rig.settle()
    await rig.world.change("sensor.house_energy", native_value=9.4)
    await rig.reads("mains", energy=9.4)

    assert (await rig.say("how much power are we using?"))["reply"] == "The house is using 412 W."
    used = (await rig.say("how much electricity did we use in the last hour?"))["reply"]
    assert used.startswith("The house used 2 kWh.")
    assert "went unobserved" in used
    assert "cost €0.50" in (await rig.say("what did that cost?"))["reply"]
    found = await rig.get("/api/energy?period=last+2+hours")
    assert (found["now"]["use_kw"], found["period"]["cost"]) == (0.412, 0.5)
    assert "The house used 2 kWh." in (await rig.get("/api/report"))["text"]
    view, asked = rig.services.readings.view("alex"), {"asks": "cost", "period": "the last hour"}
    assert "€0.50" in str((await rig.services.lookups.use(view, "energy", asked)).text)
    assert (await rig.send("GET", "/api/energy?period=soon"))[0] == 400
    assert (await rig.send("GET", "/api/energy", token=await rig.mint("sam")))[0] == 403

    english, rig.services.readings.language = rig.services.readings.language, pseudo_language()
    figures = (await rig.send("GET", "/energy"))[1].partition('<div class="energy">')[2]
    shown = html.unescape(re.sub("<[^>]*>", " | ", figures.partition("</main>")[0]))
    assert "412" in shown
    assert not escaped_english(shown, "mains")
    rig.services.readings.language = english

    form = (await owner.open("/admin/edit/energy")).form("/admin/edit/energy")
    emptied = [it for it in form.fields if it[0] not in ("grid", *PRICES)]
    await owner.post("/admin/edit/energy", emptied)
    await rig.settle()
    assert not rig.services.readings.house.energy.meters


@pytest.mark.parametrize(
    ("key", "solar"),
    [("roof_today", 8), ("roof_total", 1), ("roof_previous_day", 1), ("roof_today_remaining", 1)],
)
async def test_a_meters_own_count_for_today_makes_good_a_record_that_began_at_noon(rig, key, solar):
    await store(rig.sql, key, "kWh", {12: 7, 13: 8})
    house, now = readings({"solar": key}, **{key: "energy"}), START + timedelta(hours=14)
    house.publish(key, Reading(unknown=None, state={"energy": 8}, units={"energy": "kWh"}))
    found = await Meters(rig.services.record.queries, house, now).balance(Period(START, now))
    assert (found.solar, bool(found.unobserved)) == (solar, solar == 1)
