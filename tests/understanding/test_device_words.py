"""Words whose meaning depends on the device's class, mode, steps or presets."""

import pytest

from dobby.services import state_answers
from dobby.understanding.intents import Confirm
from tests.rig.house import bare_house
from tests.rig.talker import Talker, whole_talker

DOMAINS = {"shade": "cover", "thermostat": "climate", "tv": "media_player"}
TWO_WAY = {
    "hvac_modes": ["off", "heat", "cool", "auto"],
    "temperature": 70,
    "supported_features": 13,
}
FANS = {"fan_modes": ["auto", "on", "low"]}
COLOURS = {"supported_color_modes": ["hs"], "supported_features": 4}
DEVICES = {
    "awning": ("shade", "closed", {"device_class": "awning", "supported_features": 15}),
    "blind": ("shade", "open", {"device_class": "blind", "supported_features": 255}),
    "shutter": ("shade", "open", {"supported_features": 240}),
    "skylight": ("shade", "open", {"device_class": "window", "supported_features": 15}),
    "ceiling_fan": (
        "fan",
        "on",
        {"supported_features": 57, "percentage_step": 100 / 6, "percentage": 33},
    ),
    "purifier": ("fan", "on", {"supported_features": 57, "preset_modes": ["Low", "Speed 2"]}),
    "strip": ("light", "on", COLOURS | {"effect_list": ["off", "Red", "Fire Flicker"]}),
    "spot": ("light", "on", {"supported_color_modes": ["color_temp"]}),
    "thermostat": ("thermostat", "cool", TWO_WAY | FANS),
}


def talker(**changes):
    devices = DEVICES | changes
    house = bare_house(
        devices={
            key: {"type": kind, "entity": f"{DOMAINS.get(kind, kind)}.{key}"}
            for key, (kind, *_) in devices.items()
        }
    )
    return Talker(house, **{key: rest for key, (_, *rest) in devices.items()})


def answer(sentence, **changes):
    asked = talker(**changes)
    return str(state_answers.answer(asked.understand(sentence), asked.view))


COMMANDS = {
    "roll up the awning": "awning close",
    "retract the awning": "awning close",
    "bring the awning in": "awning close",
    "pull back the awning": "awning close",
    "lower the awning": "awning open",
    "put the awning out": "awning open",
    "extend the awning": "awning open",
    "open the awning": "awning open",
    "lower the awning a bit": "awning set_position up",
    "wind the awning back in a little": "awning set_position down",
    "extend the awning to 80%": "awning set_position 80",
    "extend the blind to 80%": "blind set_position 20",
    "roll out the blind": "blind close",
    "put the blind away": "blind open",
    "roll up the blind": "blind open",
    "retract the blind": "blind open",
    "wind down the skylight": "skylight open",
    "raise the skylight": "skylight open",
    "tilt the blind to 30": "blind set_tilt 30",
    "close the blind slats": "blind close_slats",
    "open the slats on the blind a little": "blind set_tilt up",
    "set the shutter to 40%": "shutter set_tilt 40",
    "set the ceiling fan to speed 3": "ceiling_fan set_speed 3 steps",
    "ceiling fan speed 5": "ceiling_fan set_speed 5 steps",
    "set the ceiling fan to 3": "ceiling_fan set_speed 3 steps",
    "set the ceiling fan to 3%": "ceiling_fan set_speed 3",
    "set the ceiling fan to 50": "ceiling_fan set_speed 50",
    "turn the ceiling fan up by 2": "ceiling_fan set_speed 2 steps",
    "put the ceiling fan on three": "ceiling_fan set_speed 3 steps",
    "turn the ceiling fan down two notches": "ceiling_fan set_speed -2 steps",
    "turn the ceiling fan up to number 5": "ceiling_fan set_speed 5 steps",
    "purifier low": "purifier set_preset Low",
    "set the purifier to low": "purifier set_preset Low",
    "set the purifier to speed 2": "purifier set_preset Speed 2",
    "set the purifier to high": "purifier set_speed 100",
    "set the strip to fire flicker": "strip set_effect Fire Flicker",
    "start the fire flicker effect on the strip": "strip set_effect Fire Flicker",
    "stop the effect on the strip": "strip set_effect off",
    "turn the strip to red": "strip set_colour red",
    "switch the strip to off": "strip turn_off",
    "set the strip to the red effect": "strip set_effect Red",
    "make the strip warm white": "strip set_warmth 2700",
    "make the spot white": "spot set_warmth 4000",
    "set the heating to 68": "thermostat set_temperature 68 heat low",
    "warm the place up to 72": "thermostat set_temperature 72 heat low",
    "set the thermostat to heat and to 70": "thermostat set_temperature 70 heat low",
    "put the thermostat on heat at 69": "thermostat set_temperature 69 heat low",
    "open the blind and set its tilt to 20%": "blind open; blind set_tilt 20",
    "set the AC to 74": "thermostat set_temperature 74 cool high",
    "turn the heat down to 55": "thermostat set_temperature 55 low",
    "set the thermostat to 68": "thermostat set_temperature 68",
    "set the thermostat to auto": "thermostat set_mode auto",
    "set the thermostat fan to auto": "thermostat set_fan auto",
    "turn the thermostat fan on": "thermostat set_fan on",
    "set the thermostat humidity to 45%": "thermostat set_target_humidity 45",
}


def test_words_are_held_against_the_device():
    house = talker()
    assert {sentence: house.does(sentence) for sentence in COMMANDS} == COMMANDS


def test_a_word_in_an_awnings_name_does_not_turn_it_round():
    house = talker(lower_awning=DEVICES["awning"])
    assert house.does("retract the lower awning") == "lower_awning close"


@pytest.mark.parametrize(
    ("earlier", "sentence", "done"),
    [
        ("skip this song", "it's cold in the hall, set it to 72", "downstairs set_temperature 72"),
        (
            "turn on the floor lamp",
            "it's too loud, turn it down",
            "kitchen_speaker set_volume down",
        ),
        ("turn on the floor lamp", "it's freezing, turn it up", ""),
        ("turn on the ceiling fan", "it's boiling, turn it up", "ceiling_fan set_speed up"),
        ("turn on the TV", "set its volume to 25", "tv set_volume 25"),
    ],
)
def test_it_is_the_device_that_the_words_are_about(earlier, sentence, done):
    assert whole_talker().does(earlier, sentence) == done


def test_a_tv_that_reads_only_on_is_not_said_not_to_be_playing():
    assert answer("is the tv playing?", tv=("tv", "on", {})) == "The tv is on."


def test_the_heating_is_on_if_any_thermostat_heats():
    radiator = ("thermostat", "heat", {"hvac_modes": ["off", "heat"]})
    assert answer("is the heating on?", radiator=radiator) == "Yes. The radiator is on."


def test_a_unit_that_is_called_the_ac_keeps_its_mode():
    house = Talker(
        bare_house(
            devices={"ac": {"type": "thermostat", "entity": "climate.ac", "name": "den AC"}}
        ),
        ac=("heat", TWO_WAY),
    )
    assert house.does("set the den AC to 70") == "ac set_temperature 70"


def test_turning_the_heating_off_does_not_stop_the_cooling_unasked():
    house = talker()
    assert isinstance(house.understand("turn off the heating"), Confirm)
    assert house.does("turn off the AC") == "thermostat set_mode off"


@pytest.mark.parametrize(
    ("question", "mode", "activity", "reply"),
    [
        ("is the heating on?", "cool", "cooling", "No. The thermostat is in cool mode, cooling."),
        ("is the heating off?", "cool", None, "Yes. The thermostat is in cool mode."),
        (
            "is the heating running?",
            "cool",
            "cooling",
            "No. The thermostat is in cool mode, cooling.",
        ),
        ("is the heating on?", "heat", "heating", "Yes. The thermostat is in heat mode, heating."),
        ("is the heating on?", "heat", "idle", "The thermostat is in heat mode, idle."),
        ("is the heating on?", "auto", "cooling", "No. The thermostat is in auto mode, cooling."),
        ("is the AC on?", "cool", None, "Yes. The thermostat is in cool mode."),
        ("is the thermostat on?", "cool", None, "Yes. The thermostat is in cool mode."),
        ("is the thermostat heating?", "heat", "idle", "No. The thermostat is idle."),
    ],
)
def test_heating_is_answered_from_the_mode_and_what_it_is_doing(question, mode, activity, reply):
    thermostat = ("thermostat", mode, TWO_WAY | {"hvac_action": activity})
    assert answer(question, thermostat=thermostat) == reply


def test_an_awning_that_is_closed_is_up_and_in():
    said = {
        word: answer(f"is the awning {word}?")[:3] for word in ("up", "retracted", "down", "out")
    }
    assert said == {"up": "Yes", "retracted": "Yes", "down": "No.", "out": "No."}


@pytest.mark.parametrize(
    ("activity", "field", "values"), [("cooling", "activity", "heating"), (None, "mode", "heat")]
)
def test_a_watch_and_the_past_do_not_take_cooling_for_the_heating(activity, field, values):
    house = talker(thermostat=("thermostat", "cool", TWO_WAY | {"hvac_action": activity}))
    (condition,) = house.understand("tell me when the heating is on").conditions
    (subject,) = house.understand("how long was the heating on today?").subjects
    assert (condition.field, condition.values[0], subject.field) == (field, values, field)


def test_a_verb_is_not_taken_for_the_name_of_a_radiator_in_that_room():
    radiator = {"type": "thermostat", "entity": "climate.a", "name": "den radiator", "room": "den"}
    talker = Talker(bare_house(devices={"a": radiator}), a=("off", {"hvac_modes": ["off", "heat"]}))
    assert talker.does("heat the den to 70").startswith("a set_temperature 70 heat")
