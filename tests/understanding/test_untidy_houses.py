"""Words find the right thing, in houses whose names were never tidied."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dobby.readings.reading import Reading
from dobby.services import state_answers
from dobby.services.command_lists import remarks_on
from dobby.services.help import suggest_about
from dobby.understanding.device_search import names_in
from dobby.understanding.english.words import Sentence
from dobby.understanding.intents import RunCommands, SpeakerContext, WhichDevice
from dobby.understanding.parsers.encoder.mentions import mentions_in
from dobby.understanding.resolve.guess_lexicon import HouseGuessLexicon
from dobby.understanding.resolve.targets import Targets
from tests.rig.talker import Talker

HEATS = {"hvac_modes": ["off", "heat"], "temperature": 68, "current_temperature": 67}
PLAYS = {"supported_features": 2**22 - 1, "volume_level": 0.3}
DOMAINS = {
    "shade": "cover",
    "contact": "binary_sensor",
    "thermostat": "climate",
    "tv": "media_player",
    "speaker": "media_player",
    "temperature": "sensor",
    "energy": "sensor",
}


def device(kind, name, room, state="off", attributes=None, **keys):
    return {"type": kind, "name": name, "room": room, **keys}, (state, attributes or {})


def cover(name, room, device_class, state="open", **keys):
    attributes = {"device_class": device_class, "supported_features": 15}
    return device("shade", name, room, state, attributes, **keys)


def contact(name, room, device_class, state="off"):
    return device("contact", name, room, state, {"device_class": device_class})


def talker(devices, **sections):
    written = {
        key: {"entity": f"{DOMAINS.get(keys['type'], keys['type'])}.{key}", **keys}
        for key, (keys, _) in devices.items()
    }
    house = {
        "home_assistant": {"url": "http://127.0.0.1:1"},
        "people": {"alex": {"role": "owner"}},
        "devices": written,
        **sections,
    }
    return Talker(house, **{key: report for key, (_, report) in devices.items()})


HOUSE = talker(
    {
        "nuki": device("lock", "Nuki Ultra", "Hall", "unlocked"),
        "utility": device("lock", "Utility door", "Utility", "locked"),
        "car": device("lock", "Volvo XC40 Lock", "Drive", "unlocked", in_all=False),
        "car_air": device("thermostat", "Volvo XC40 Climate", "Drive", "off", HEATS, in_all=False),
        "sunroof": cover("Volvo XC40 Windows", "Drive", "window", "closed", in_all=False),
        "front": contact("Front door", "Hall", "door"),
        "french": contact("French door", "Lounge", "door"),
        "raam": contact("Raam Noor", "Noor's Room", "door", "on"),
        "rolluik": cover("Rolluik", "Noor's Room", "shutter"),
        "blind": cover("Study window blind", "Study", "blind", "closed"),
        "curtain": cover("Slide 7F", "Lounge", "curtain"),
        "roof": cover("Fakro", "Lounge", "window", "closed"),
        "vent": cover("Flair 2", "Lounge", "damper", "closed"),
        "main": device("thermostat", "Evohome", "Hall", "heat", HEATS),
        "valve": device("thermostat", "Study heating", "Study", "heat", HEATS),
        "set": device("tv", "Bravia KD-55", "Lounge", "on", PLAYS | {"device_class": "tv"}),
        "box": device("tv", "Fire TV", "Lounge", "on", PLAYS),
        "glow": device("light", "TV backlight", "Lounge"),
        "sofa": device("light", "Sofa lamp", "Lounge"),
        "ceiling": device("light", "Ceiling", "Noor's Room"),
        "stars": device("light", "Stars", "Noor's Room"),
        "own": device("light", "Pendant", "Alex's Bedroom"),
        "festoon": device("light", "Festoon", "Garden"),
        "sonos": device("speaker", "Noor's Room", "Noor's Room", "idle", PLAYS),
        "probe": device("temperature", "ATC 41", "Noor's Room", "66"),
        "robot": device("vacuum", "Deebot Upstairs", "Study", "docked"),
        "solar_today": device("energy", "Solar today", "Utility", "3"),
    },
    rooms={"Noor's Room": {"floor": "First floor"}, "Hall": {"floor": "Ground floor"}},
)


def answer(sentence, house=HOUSE, room=None):
    return str(state_answers.answer(house.understand(sentence, room=room), house.view))


def remarks(sentence, house=HOUSE):
    return " ".join(map(str, remarks_on(house.understand(sentence), house.view)))


@pytest.mark.parametrize(
    ("sentence", "done"),
    [
        ("lock the front door", "nuki secure"),
        ("lock the car", "car secure"),
        ("turn the heat up", "main set_temperature up"),
        ("set the thermostat to 70", "main set_temperature 70"),
        ("set the study heating to 70", "valve set_temperature 70"),
        ("turn off the TV", "set turn_off"),
        ("turn off the Fire TV", "box turn_off"),
        ("start Deebot", "robot start"),
        ("Noor's light off", "ceiling turn_off"),
        ("lights on in Noor's bedroom", "ceiling turn_on; stars turn_on"),
        ("Noor's asleep, turn her lights off", "ceiling turn_off; stars turn_off"),
        ("turn on the lounge light", "glow turn_on; sofa turn_on"),
        ("turn off my light", "own turn_off"),
        ("upstairs lights off", "ceiling turn_off; stars turn_off"),
        ("turn on the outside lights", "festoon turn_on"),
        ("turn on the light by the couch", "sofa turn_on"),
    ],
)
def test_the_usual_device_or_a_telling_word_is_enough(sentence, done):
    assert HOUSE.does(sentence) == done


def test_promise_10_a_word_never_reaches_a_different_kind_of_thing():
    assert HOUSE.does("open the curtains") == "curtain open"
    assert HOUSE.does("open the lounge window") == "roof open"
    assert not HOUSE.does("open the study window")
    assert answer("is the front door locked?") == "No. The Nuki Ultra is unlocked."
    assert answer("is the front door open?") == "No. The Front door is closed."
    assert answer("is the French door locked?").startswith("I can see no lock there.")
    (watched,) = HOUSE.understand("tell me if Noor's room drops below 62").conditions
    assert (watched.device, watched.field) == ("probe", "temperature")


def test_promise_10_a_plural_takes_its_whole_kind_and_names_what_it_left_out():
    assert HOUSE.does("close all the blinds") == "rolluik close; blind close"
    assert remarks("close all the blinds") == "I left the Slide 7F alone."
    for sentence in ("lock up", "lock the doors"):
        assert HOUSE.does(sentence) == "nuki secure; utility secure"
        assert "Volvo XC40 Lock alone" in remarks(sentence)
    assert HOUSE.does("close all the curtains and blinds").count("close") == 3
    assert "Raam Noor can't do that" in remarks("close all the windows")
    assert HOUSE.does("open everything") == "rolluik open; blind open; curtain open"
    assert all(it in remarks("open everything") for it in ("Volvo", "Fakro", "Flair"))


def test_promise_10_a_yes_or_no_about_several_covers_them_all():
    assert answer("are the blinds closed?").startswith("No. The Rolluik is not closed.")
    assert answer("any windows open").startswith("Yes. The Raam Noor is open.")
    doors = answer("are the doors locked?", room="Utility")
    assert doors.startswith("No. The Nuki Ultra is not locked.")
    assert doors.endswith("That leaves out the Volvo XC40 Lock.")


def test_two_doors_are_asked_about_and_the_car_is_not_offered():
    asked = HOUSE.understand("lock the door")
    assert isinstance(asked, WhichDevice)
    assert asked.devices == ("nuki", "utility")


def test_a_device_that_stands_apart_is_not_meant_for_being_the_only_one():
    house = talker({"sunroof": cover("Volvo Windows", "Drive", "window", in_all=False)})
    assert not house.does("open the windows")
    assert not house.does("open the window")
    assert house.does("open the Volvo windows") == "sunroof open"


def test_a_lock_that_is_named_for_something_else_is_not_the_front_doors():
    lock = device("lock", "Cellar lock", "Hall")
    house = talker({"cellar": lock, "front": contact("Front door", "Hall", "door")})
    assert not house.does("lock the front door")


def test_half_of_a_rooms_other_name_does_not_light_it():
    assert not HOUSE.does("turn on the front light")
    assert not HOUSE.does("turn on the front bedroom lights")


def test_a_time_word_is_a_time():
    asked = HOUSE.understand("what happened today")
    assert asked.period
    assert len(asked.subjects) == len(HOUSE.view.house.devices)


def test_a_machine_on_a_plug_is_done_when_its_power_falls():
    house = talker({"plug": device("switch", "Dryer plug", "Shed", entities={"power": "sensor.w"})})
    reading = Reading(unknown=None, state={"power": "on", "draw": 1.0}, units={"draw": "W"})
    house.readings.publish("plug", reading)
    (watched,) = house.understand("tell me when the dryer is done").conditions
    assert (watched.field, watched.check) == ("draw", "finished")
    assert answer("is the dryer running?", house) == "The Dryer plug is drawing 1 W."


def test_a_miss_says_what_was_not_done_and_its_hints_fit():
    assert "I changed nothing" in str(HOUSE.understand("good night").instead)
    assert "I set no watch" in str(HOUSE.understand("tell me when the pie is baked").hint)
    assert str(HOUSE.understand("turn on the hall light").hint) == "I know of no light in the Hall."
    hint = str(suggest_about(HOUSE.view, HOUSE.understand("wiggle the Rolluik").about))
    assert hint.startswith("Try “open the Rolluik”")


def test_a_hint_uses_a_name_that_can_be_said():
    relay = device("switch", "shelly1-A4CF12", "Shed", aliases=["pump"])
    assert "“turn on the pump”" in str(suggest_about(talker({"relay": relay}).view, ["relay"]))


ROOMS = ("Lounge", "Kitchen", "Noor's Room", "Loft")
ODD_NAMES = ("0x00124b", "Tuya TS130F", "Links", "Motor", "Zigbee node", "Süd")
TELLING_NAMES = {
    "blind": ("Roller blind", "Window blind"),
    "shade": ("Shades", "Door blind"),
    "curtain": ("Curtains", "Window drapes"),
    "window": ("Roof window",),
    "damper": ("Vent",),
    "awning": ("Awning",),
    "lock": ("Door", "Deadbolt", "Side door lock"),
    "light": ("Lamp", "Ceiling light", "Door light", "Curtain strip"),
}
# A sentence about a whole kind, a yes or no about it, and the kinds of thing that they mean.
SWEEPS = (
    ("close all the blinds", "are all the blinds closed?", {"blind", "shade"}),
    ("close all the curtains", "are all the curtains closed?", {"curtain"}),
    ("close all the windows", "are all the windows closed?", {"window"}),
    ("lock the doors", "are the doors locked?", {"lock"}),
    ("turn off all the lights", "are all the lights off?", {"light"}),
)
STATES = {"lock": ("locked", "unlocked"), "light": ("off", "on")}


@st.composite
def untidy_things(draw):
    kind = draw(st.sampled_from(list(TELLING_NAMES)))
    name = draw(st.sampled_from(ODD_NAMES + TELLING_NAMES[kind]))
    is_in_all = draw(st.integers(0, 4)) < 4
    return kind, name, draw(st.sampled_from(ROOMS)), is_in_all, draw(st.booleans())


@settings(max_examples=60, derandomize=True)
@given(st.lists(untidy_things(), min_size=4, max_size=14), st.sampled_from((None, *ROOMS)))
def test_promise_10_holds_in_any_untidy_house(things, room):
    devices, kind_of, amiss = {}, {}, set()
    for number, (kind, name, its_room, in_all, is_amiss) in enumerate(things):
        key, state = f"d{number}", STATES.get(kind, ("closed", "open"))[is_amiss]
        devices[key] = (
            device(kind, f"{name} {number}", its_room, state, in_all=in_all)
            if kind in STATES
            else cover(f"{name} {number}", its_room, kind, state, in_all=in_all)
        )
        kind_of[key] = kind
        amiss |= {key} if is_amiss else set()
    house = talker(devices)
    for command, question, kinds in SWEEPS:
        meant = {key for key, kind in kind_of.items() if kind in kinds}
        reached = {key for key in meant if devices[key][0]["in_all"]}
        if not reached:
            continue
        run = house.understand(command, room=room)
        assert isinstance(run, RunCommands), command
        assert set(run.devices) == reached, command
        assert set(run.unmarked) == meant - reached, command
        said = answer(question, house, room)
        assert said.startswith("No." if amiss & reached else "Yes."), said
        assert all(devices[key][0]["name"] in said for key in meant - reached), said


FAMILY = talker(
    {
        "rosie": device("presence", "Rosie", None, "home", entity="person.rosie"),
        "omar": device("presence", "Omar", None, "home", entity="person.omar"),
        "her_fan": device("fan", "Breezer", "Rosie's Room"),
        "den_fan": device("fan", "Den fan", "Den"),
        "master_fan": device("fan", "Master bedroom fan", "Master Bedroom"),
        "bath_fan": device("fan", "Bathroom fan", "Bathroom"),
        "cooler": device("thermostat", "Master AC", "Master Bedroom", "heat", HEATS),
        "star": device("light", "Rosie Night Light", None),
        "hers": device("light", "Globe", "Rosie's Room"),
        "left": device("light", "Bedside L", "Master Bedroom"),
        "right": device("light", "Bedside R", "Master Bedroom"),
        "his": device("light", "Rocket", "Alex"),
        "den": device("light", "Den spots", "Den"),
        "dining": device("light", "Table spots", "Dining"),
        "veranda": device("light", "Lantern", "Verandah"),
        "tv": device("tv", "TV", "Den", "on", PLAYS),
        "back": device("lock", "Back door lock", "Den", "unlocked"),
        "front": device("lock", "Front door lock", "Dining", "unlocked"),
        "back_contact": contact("Back door", "Den", "door"),
        "tank": device("sensor", "Garden tank", None, "40"),
        "uv": device("sensor", "Home UV max", None, "7"),
    }
)
FANS = {"her_fan", "den_fan", "master_fan", "bath_fan"}
LIGHTS = {"star", "hers", "left", "right", "his", "den", "dining", "veranda"}


def reached(sentence):
    intent = FAMILY.understand(sentence)
    return set(intent.devices) if isinstance(intent, RunCommands) else None


@pytest.mark.parametrize(
    ("sentence", "devices"),
    [
        ("switch off all the fans apart from Rosie's", FANS - {"her_fan"}),
        ("turn all the fans but Rosie's off", FANS - {"her_fan"}),
        ("turn off all the lights except Rosie's", LIGHTS - {"star", "hers"}),
        ("turn off all the lights except in Rosie's room", LIGHTS - {"star", "hers"}),
        ("turn off all the lights but keep Rosie's on", LIGHTS - {"star", "hers"}),
        ("turn off all the lights except the master", LIGHTS - {"left", "right"}),
        ("turn off all the lights except the bedrooms", {"den", "dining", "veranda"}),
        ("turn off all the lights bar the den", LIGHTS - {"den"}),
        ("turn off all the lights except outside", LIGHTS - {"veranda"}),
        ("turn off all but the den lights", LIGHTS - {"den"}),
        ("turn off all the lights and fans except the den", (LIGHTS | FANS) - {"den", "den_fan"}),
        ("lock all the doors except the back door", {"front"}),
    ],
)
def test_an_exception_is_read_among_the_devices_that_the_command_is_for(sentence, devices):
    assert reached(sentence) == devices


@pytest.mark.parametrize(
    "sentence",
    [
        "turn off all the fans except Omar's",
        "turn off all the lights except the back door",
        "turn off all the lights except that one",
        "turn off all the lights except the den and the TV",
    ],
)
def test_an_exception_that_leaves_nothing_out_never_acts(sentence):
    assert reached(sentence) is None


def test_a_plural_that_may_be_one_lights_name_is_asked_about():
    assert isinstance(FAMILY.understand("spots to 30%"), WhichDevice)
    assert FAMILY.does("spots off", room="Den") == "den turn_off"
    assert reached("all the spots off") == {"den", "dining"}


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ("rosies night light 10%", "star"),
        ("turn on the dining room light", "dining"),
        ("turn on the light in Alex's bedroom", "his"),
        ("turn on the right bedside lamp", "right"),
        ("turn on the veranda light", "veranda"),
        ("turn on the ceiling fan in the den", "den_fan"),
        ("turn on the extractor fan", "bath_fan"),
        ("turn off the split system", "cooler"),
        ("how full's the garden tank", "tank"),
        ("how much water is in the tank", "tank"),
        ("what is the UV today", "uv"),
        ("what have you got the AC set on", "cooler"),
    ],
)
def test_a_word_more_or_less_still_finds_the_device(sentence, key):
    assert FAMILY.understand(sentence).devices == (key,)


@pytest.mark.parametrize(
    ("sentence", "devices", "places"),
    [
        ("whack the night light on for Rosie", [("rosie", "night", "light"), ("rosie",)], []),
        ("whack Omar's fan on", [("omars", "fan")], []),
        ("whack the fan on in the master", [("fan",)], [("master",)]),
    ],
)
def test_a_guess_keeps_the_word_that_says_which_one(sentence, devices, places):
    names = names_in(FAMILY.view)
    lexicon = HouseGuessLexicon(
        SimpleNamespace(names=names, scenes={}), Targets(names, SpeakerContext(None))
    )
    said = mentions_in(Sentence.of(sentence), lexicon)
    assert [[it.words for it in found] for found in (said.devices, said.places)] == [
        devices,
        places,
    ]
