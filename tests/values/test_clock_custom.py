from datetime import UTC, datetime, time

import pytest

from dobby.readings.pinning import HassLocale, pinned_locale
from dobby.values.clock_custom import reads_12_hours
from dobby.values.hours import WORKDAYS, Hours
from dobby.values.locale import Locale
from dobby.values.units import Scale
from tests.rig.house import bare_house, parsed

CANADA = HassLocale(Scale.C, "Europe/Berlin", country="CA")


@pytest.mark.parametrize("country", ["US", "CA", "AU", "IN"])
def test_these_countries_read_12_hours_whatever_the_zone(country):
    assert reads_12_hours(country, "Europe/Berlin")


@pytest.mark.parametrize("country", ["GB", "DE", "FR", "NL", "no such place"])
def test_these_countries_read_24_hours_whatever_the_zone(country):
    assert not reads_12_hours(country, "America/Chicago")


@pytest.mark.parametrize(
    ("zone", "is_12_hour"),
    [
        *((zone, True) for zone in ("America/Chicago", "US/Eastern", "Asia/Kolkata")),
        *((zone, False) for zone in ("Europe/London", "UTC", "Etc/GMT+5", "Nowhere/Land")),
    ],
)
def test_with_no_country_the_zone_decides(zone, is_12_hour):
    assert reads_12_hours(None, zone) is is_12_hour


def test_the_house_file_outranks_home_assistant():
    assert not pinned_locale(parsed(bare_house(clock="24h")), {}, CANADA)[0].is_12_hour
    assert pinned_locale(parsed(bare_house(clock="12h")), {})[0].is_12_hour


def test_the_clock_is_remembered_without_home_assistant_and_follows_it_when_it_is_back():
    house = parsed(bare_house(clock=None))
    _, pins = pinned_locale(house, {}, CANADA)
    locale, pins = pinned_locale(house, pins)
    assert locale.is_12_hour
    assert not pinned_locale(house, pins, HassLocale(Scale.C, "Europe/Berlin"))[0].is_12_hour


def test_hours_are_worded_by_the_houses_clock():
    hours = Hours(time(22), time(6), WORKDAYS)
    assert str(hours.in_words(Locale())) == "between 22:00 and 06:00 on weekdays"
    twelve = Locale(is_12_hour=True)
    assert str(hours.in_words(twelve)) == "between 10:00 PM and 6:00 AM on weekdays"


async def test_a_us_house_reads_12_hours_even_after_a_start_without_home_assistant(idle):
    rig = await idle.start(clock=None)
    assert rig.services.readings.locale.is_12_hour
    await rig.stop()
    rig.link.open = False
    await rig.start(as_written=True)
    assert rig.services.readings.home_assistant is not None
    assert rig.services.readings.locale.is_12_hour


def test_times_that_read_alike_are_equal_so_that_their_sentences_are_said_once():
    early, late, locale = time(7, 0, 5), time(7, 0, 40), Locale()
    assert locale.clock(early) == locale.clock(late)
    assert locale.clock(early, with_seconds=True) != locale.clock(late, with_seconds=True)


@pytest.mark.parametrize(
    ("is_12_hour", "microsecond", "shown"),
    [(True, 546_900, "7:03:01.546 PM UTC"), (False, 0, "19:03:01.000 UTC")],
)
def test_a_timeline_follows_the_houses_clock(is_12_hour, microsecond, shown):
    at = datetime(2027, 1, 5, 19, 3, 1, microsecond, UTC)
    assert str(Locale(is_12_hour=is_12_hour).exact(at)).replace("\xa0", " ") == shown
