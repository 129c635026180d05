import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from dobby.channels.web.device import charts
from dobby.channels.web.device.axis import SPANS, Axis
from dobby.channels.web.device.series import Series
from dobby.devices.registry import TYPES
from dobby.record.series import sketch
from dobby.values.locale import Locale
from dobby.values.periods import Period
from tests.rig.pages import point

END = datetime(2027, 3, 14, 17, tzinfo=UTC)  # New York's clocks went forward that morning.
TEMPERATURE, CONTACT = TYPES["temperature"].fields[0], TYPES["contact"].fields[0]


def axis(span="day"):
    return Axis(Period(END - SPANS[span], END), Locale(zone=ZoneInfo("America/New_York")))


def series(field, *values):
    """A value for each quarter of the day."""
    return Series(field, "", [(axis().at(25 * at), it) for at, it in enumerate(values)])


def test_a_line_moves_in_steps_and_is_lifted_over_a_gap():
    chart = charts.lines([series(TEMPERATURE, 60, 80, None, 70)], axis())
    assert chart.strokes[0].path == "M0 100H25V0H50M75 50H100"
    assert [str(label) for _, label in chart.levels] == ["60", "65", "70", "75", "80"]
    assert str(chart.readouts[60]).endswith("no reading")


def test_each_word_has_a_lane_and_none_covers_a_gap():
    chart = charts.lanes(series(CONTACT, "closed", None, "closed", "open"), axis())
    assert {str(it.label): re.findall(r"M(\d+) 0H(\d+)", it.path) for it in chart.strokes} == {
        "Open": [("75", "100")],
        "Closed": [("0", "25"), ("50", "75")],
    }


@pytest.mark.parametrize(
    "numbers", [(0, 0), (-3.5, -3.5), (0.001, 0.002), (-1e14, 1e14), (99999, 100001)]
)
def test_any_numbers_fit_between_levels_that_can_be_told_apart(numbers):
    chart = charts.lines([series(TEMPERATURE, *numbers)], axis())
    assert len({str(label) for _, label in chart.levels}) == len(chart.levels) in range(2, 8)
    assert all(0 <= float(it) <= 100 for it in re.findall(r"[ V](-?[\d.]+)", chart.strokes[0].path))


def test_a_brief_peak_trough_or_word_between_two_readouts_has_a_readout_of_its_own():
    def briefly(field, usual, *values):
        samples = [(axis().at(0), usual)]
        for x, value in zip((20.3, 50.52), values, strict=False):  # The last is at a step's edge.
            samples += [(axis().at(x), value), (axis().at(x + 0.01), usual)]
        return Series(field, "", samples)

    line = charts.lines([briefly(TEMPERATURE, 68, 95, 40)], axis())
    assert [(it.x, str(it.text).split()[-1]) for it in line.spikes] == [
        (20.3, "95°"),
        (50.52, "40°"),
    ]
    (opening,) = charts.lanes(briefly(CONTACT, "closed", "open"), axis()).spikes
    assert str(opening.text) == f"{axis().time_label(axis().at(20.3))}: open"
    assert charts.lines([series(TEMPERATURE, 60, 80, None, 70)], axis()).spikes == []


def test_ticks_are_on_the_houses_clock_across_daylight_saving():
    ticks = [(x, str(label)) for x, label in axis().ticks()]
    assert ticks == [(25, "18:00"), (50, "00:00"), (70.83, "06:00"), (95.83, "12:00")]
    assert [str(label) for _, label in axis("month").ticks()] == [
        "15 Feb",
        "22 Feb",
        "1 Mar",
        "8 Mar",
    ]


async def test_thinning_keeps_every_extreme_and_the_last_value_in_the_houses_scale(rig):
    period = axis().period
    await rig.sql.execute("SELECT make_observed_month(2027, 3)")
    await rig.sql.execute(
        """INSERT INTO observed (at, device, field, number, unit, cause, assumed)
           SELECT $1::timestamptz + n * interval '5 s', 'it', 'it',
                  CASE n WHEN 777 THEN 100 WHEN 9001 THEN -40 WHEN 17000 THEN 0 ELSE 20 END,
                  '°C', 'outside', false FROM generate_series(0, 17000) n""",
        period.start,
    )
    samples = await sketch(rig.services.record.queries, "it", "it", period, [period], "°F")
    numbers = [it for _, it in samples if it is not None]
    assert (max(numbers), min(numbers), numbers[-1]) == (212, -40, 32)
    assert len(samples) < 1500
    back = period.start + timedelta(seconds=5 * 777)
    seen = [Period(period.start, back - timedelta(minutes=9)), Period(back, period.end)]
    samples = await sketch(rig.services.record.queries, "it", "it", period, seen, "°C")
    assert next(it for it in samples if it[0] >= back) == (back, 100)


async def test_a_device_page_draws_its_day_with_its_gap_and_commands_and_lists_its_rules(
    rig, visit
):
    await rig.done("set downstairs to 72")
    await rig.done("set downstairs to 99")
    # Out of reach of the hours that are skipped below, whenever the test is run.
    later = (rig.clock.now() + timedelta(hours=12)).astimezone(rig.services.readings.locale.zone)
    await rig.say(f"weekdays at {later:%I:%M %p} set downstairs to 70, call it warmup")
    await rig.say(f"weekdays at {later:%I:%M %p} turn on the fan")
    rig.clock.stepped += 7200
    await rig.stop()
    rig.clock.stepped += 7200
    await rig.start()
    rig.clock.stepped += 7200
    page = await visit("maya")
    await page.get_by_role("link", name="Downstairs thermostat").click()
    await page.get_by_role("link", name="Day", exact=True).click()
    chart = page.locator(".chart").first
    await expect(chart.locator(".legend")).to_have_text("Temperature 67°F Setpoint 68°F to 72°F")
    assert (await chart.locator(".line").first.get_attribute("d")).count("M") == 2
    await expect(chart.locator("rect.gap")).to_have_count(2)  # Before it was first seen, too.
    await expect(chart.locator("use")).to_contain_text(["Confirmed", "Not sent"])
    for across, reads in ((0.875, "no reading"), (0.98, "setpoint 72°F")):
        await page.mouse.move(*await point(chart.locator(".plot"), across))
        await expect(chart.locator(".readout")).to_contain_text(reads)
    await expect(page.locator("#rules li b")).to_have_text(
        ["Warmup", "Range for the household", "Range for you", "Deadline"]
    )
    await page.get_by_role("link", name="Month").click()
    await expect(page.get_by_text("Not observed: 29 days")).to_be_visible()


async def test_a_spike_is_read_by_mouse_finger_and_keyboard(rig, visit):
    for hours, temperature in ((5, 95), (0.01, 67)):
        rig.clock.stepped += hours * 3600
        await rig.world.change("climate.downstairs", native_current_temperature=temperature)
        await rig.reads("downstairs", temperature=temperature)
    rig.clock.stepped += 7 * 3600
    page = await visit(width=390, height=844, has_touch=True, path="/devices/downstairs?span=day")
    plot, readout = page.locator(".plot").first, page.locator(".readout").first
    x, y = await point(plot, 17 / 24)
    for point_at, miss in ((page.mouse.move, 4), (page.touchscreen.tap, -14)):
        await point_at(x + miss, y)
        await expect(readout).to_contain_text("temperature 95°F")
        assert await readout.evaluate("it => it.scrollWidth <= it.clientWidth")
        await point_at(x + 40, y)
        await expect(readout).to_contain_text("temperature 67°F")
    for key, reads in (("End", 67), ("PageUp", 95), ("ArrowRight", 67), ("ArrowLeft", 95)):
        await plot.press(key)
        await expect(readout).to_contain_text(f"temperature {reads}°F")
    await expect(page.locator("#chart-heard")).to_contain_text("95°F")


async def test_a_device_page_has_every_control_and_follows_the_device(rig, visit):
    page = await visit(path="/devices/reading_lamp")
    await page.get_by_role("combobox", name="Colour").select_option("blue")
    await expect(page.locator(".card .face")).to_contain_text("blue", ignore_case=True)
    await expect(page.locator(".ledger li")).to_contain_text("Confirmed")
    await page.get_by_role("link", name="Add a watch").click()
    await expect(page.get_by_label("Device")).to_have_value("reading_lamp")
    offered = page.locator("select[name='condition.is'] option")
    await expect(offered).to_contain_text(["On", "Off"])


async def test_every_device_has_a_page_even_with_the_record_down(idle):
    rig = await idle.start_whole()
    for key in rig.house["devices"]:
        text = await rig.get(f"/devices/{key}")
        assert ('class="chart' in text) == (key != "radio_blind"), key
    rig.database.cut(for_good=True)
    assert "Unlocked" in await rig.get("/devices/front_door")
