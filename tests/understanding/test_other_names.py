"""Things answer to their maker, their floor's level and a part of a name, and to no other kind."""

from dataclasses import replace

import pytest

from dobby.hass.inventory import Area
from dobby.readings.latest import Readings
from dobby.readings.reading import Reading
from dobby.understanding.encoder_guesser import EncoderGuesser
from dobby.understanding.intents import (
    Confirm,
    NotUnderstood,
    RunCommands,
    SpeakerContext,
    WhichDevice,
    devices_in,
)
from dobby.understanding.resolve.names import Names
from dobby.values.locale import Locale
from dobby.values.units import Scale
from tests.house.test_following import Following, item, lights
from tests.understanding.test_untidy_houses import HEATS, PLAYS, answer, cover, device, talker

DIMS = {"supported_color_modes": ["brightness"], "brightness": 128}
HOUSE = talker(
    {
        "one": device("light", "Bulb A", "Pantry", "on", DIMS),
        "two": device("light", "Bulb B", "Pantry", "on", DIMS),
        "hall": device("light", "Hall light", "Hall", "on", DIMS),
        "orb": device("light", "Orb", "Den", "on", DIMS, aliases=["Hue go 2"]),
        "left": cover("Den shutter left", "Den", "shutter"),
        "right": cover("Den shutter right", "Den", "shutter"),
        "roller": cover("Loft blind", "Loft", "blind"),
        "den_music": device("speaker", "Den speaker", "Den", "playing", PLAYS),
        "her_music": device("speaker", "Boombox", "Noor's Room", "playing", PLAYS),
        "quiet": device("speaker", "Hall speaker", "Hall", "idle", PLAYS),
        "valve": device("thermostat", "Loft valve", "Loft", "heat", HEATS),
        "sauna": device("switch", "Sauna", "Loft"),
        "freezer": device("switch", "Freezer", "Pantry"),
        "theatre": device("switch", "Theatre rack", "Loft"),
        "plan": device("select", "Tariff plan", None, "Night", {"options": ["Day", "Night"]}),
        "deck": device("temperature", "Probe", "Deck", "50"),
        "pir": device("occupancy", "PIR", "Deck", entity="binary_sensor.pir"),
        "sky": device("weather", "Met", None, "rainy"),
        "film": device("scene", "Film time", None, "unknown"),
    },
    groups={
        "downlights": {"name": "Pantry downlights", "devices": ["one", "two"]},
        "island": {"name": "Island", "devices": ["one"]},
    },
)


def test_a_device_answers_to_its_maker():
    speakers = {it: {"type": "speaker", "entity": f"media_player.{it}"} for it in "abc"}
    den = Area("Den", (), id="den")
    house = Following(
        item("media_player.a", "Den", den, maker="Bluesound, Inc."),
        item("media_player.b", "Bluesound Pulse", maker="Bluesound, Inc."),
        item("media_player.c", "Radio", maker="Music Assistant"),
        item("light.d", "Globe", maker="Signify Netherlands B.V.", platform="hue"),
        item("fan.e", "Breeze", maker="Shelly"),
        item("light.f", "Sconce", maker="Shelly"),
        devices=speakers | lights("d", "f") | {"e": {"type": "fan", "entity": "fan.e"}},
    ).house
    names = Names(Readings(house, Locale(Scale.C)).view("alex").house)

    def called(words):
        return [it.key for it in names.fits(tuple(words.split()), None) if it.headed]

    assert called("den bluesound") == ["a"]
    assert called("bluesound") == ["a", "b"]
    assert called("hue light") == ["d"]
    assert not called("music")
    assert not called("shelly")  # Things of several kinds have that make.


@pytest.mark.parametrize(
    ("floors", "down", "up"),
    [
        ({"Roots": -1, "Trunk": 0, "Boughs": 1, "Crown": 2}, "b", "cd"),
        ({"Basement": 0, "Living": 1, "Sleeping": 2}, "b", "c"),
        ({"Lower level": None, "Upper level": None}, "a", "b"),
        ({"Keller": None, "Erdgeschoss": None, "Obergeschoss": None}, "b", "c"),
        ({"Level 1": None, "Level 2": None}, "a", "b"),
    ],
)
def test_floors_are_upstairs_and_downstairs_whatever_they_are_called(floors, down, up):
    items = [
        item(f"light.{key}", "Lamp", Area(key * 3, (), replace(floor, level=level), key))
        for key, (name, level) in zip("abcd", floors.items(), strict=False)
        for floor in [Area(name, (), id=name)]
    ]
    names = Names(Following(*items, devices=lights(*"abcd"[: len(floors)])).house)
    for way, keys in (("downstairs", down), ("upstairs", up)):
        assert names.place((way,), None).rooms == {key * 3 for key in keys}


@pytest.mark.parametrize(
    ("sentence", "room", "done"),
    [
        ("downlights off", "Pantry", "one turn_off; two turn_off"),
        ("turn off the spots in the pantry", None, "one turn_off; two turn_off"),
        ("turn off the spots in the hall", None, ""),
        ("turn off the lights above the island", None, "one turn_off"),
        ("shut the blinds", "Den", "left close; right close"),
        ("shut the blinds", "Loft", "roller close"),
        ("shut all the blinds", "Loft", "roller close"),
        ("stop the music in the whole house", "Den", "den_music stop; her_music stop"),
        ("heat up the sauna", None, "sauna turn_on"),
        ("heat up the freezer", None, ""),
        ("heat up the theatre rack", None, ""),
        ("let's have film time", None, "film activate"),
    ],
)
def test_a_thing_is_found_by_what_its_household_would_say(sentence, room, done):
    assert HOUSE.does(sentence, room=room) == done


@pytest.mark.parametrize(
    ("sentence", "key", "field"),
    [
        ("what's the loft's target temperature", "valve", "setpoint"),
        ("how warm is it out on the deck", "deck", "temperature"),
        ("which tariff plan is selected", "plan", None),
        ("what kind of weather is it", "sky", None),
        ("what is Noor listening to", "her_music", None),
    ],
)
def test_a_reading_is_found_by_what_it_is_called(sentence, key, field):
    (look,) = HOUSE.understand(sentence).looks
    assert look.device == key
    assert field in (None, look.field)


def test_motion_gets_a_yes_or_no_wherever_it_is_asked_about():
    assert answer("any movement on the deck?", HOUSE).startswith("No.")


def test_a_part_is_found_by_what_it_measures():
    fan = device("fan", "Purifier", "Den", entities={"air_quality": "sensor.purifier_pm2_5"})
    house = talker({"fan": fan})
    house.readings.publish("fan", Reading(unknown=None, state={"power": "on", "air_quality": 9}))
    assert "9" in answer("how high is the PM2.5 in the den", house)
    assert isinstance(house.understand("what's the CO2 in the den"), NotUnderstood)


def test_promise_10_after_a_complaint_it_is_nothing_that_cannot_help():
    house = talker({"radio": device("speaker", "Radio", "Den", "playing", PLAYS)})
    assert not house.does("it's freezing, turn it up")
    assert house.does("it's too quiet, turn it up") == "radio set_volume up"


def test_a_slip_is_not_mended_into_a_further_guess():
    assert not isinstance(HOUSE.understand("run bath time"), Confirm | WhichDevice | RunCommands)


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("hall light right down to 10%", "light"),
        ("let the loft blind go down", "shade"),
        ("brr, can the heating go up", "thermostat"),
    ],
)
def test_promise_10_a_guess_keeps_to_the_kind_that_is_named(sentence, kind, encoder):
    house = HOUSE.interpreter.surroundings()
    guesses = EncoderGuesser(lambda _: encoder)(sentence, house, SpeakerContext())
    keys = {key for it in guesses for key in devices_in(it.meaning.intent)}
    assert {house.view.house.devices[key].type for key in keys} == {kind}


def test_a_make_that_ends_in_s_is_no_plural():
    house = talker(
        {
            key: device("speaker", key, key, "playing", PLAYS, entity=f"media_player.sonos_{key}")
            for key in ("den", "loft")
        }
    )
    assert isinstance(house.understand("pause the sonos"), WhichDevice)


def test_a_rooms_name_means_that_room_and_a_numbered_zone_is_not_the_main_one():
    house = talker(
        {
            "ours": device("thermostat", "Bedroom thermostat", "Bedroom", "heat", HEATS),
            "theirs": device("thermostat", "Guest room main", "Guest Room", "heat", HEATS),
        }
    )
    assert house.does("set the bedroom to 66 degrees") == "ours set_temperature 66"
    house = talker(
        {
            "ours": device("thermostat", "Bedroom thermostat", "Bedroom", "heat", HEATS),
            "theirs": device("thermostat", "Zone 2", "Guest Room", "heat", HEATS),
        }
    )
    assert isinstance(house.understand("set the heating to 66"), WhichDevice)


def test_somebodys_room_is_no_plural_of_a_thing_that_is_named_after_them():
    house = talker(
        {
            "valve": device("thermostat", "Valve", "Noor's Room", "heat", HEATS),
            "other": device("thermostat", "Den valve", "Den", "heat", HEATS),
            "blind": cover("Blind Noor", "Noor's Room", "blind"),
        }
    )
    assert house.does("set Noor's room to 66 degrees") == "valve set_temperature 66"
