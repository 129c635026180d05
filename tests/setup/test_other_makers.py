"""Set-up's rules, on hardware as its own integrations name it."""

from dataclasses import replace

import pytest

from dobby.hass.plain_names import other_names, plain_names
from dobby.setup.suggestion import suggest
from tests.rig.inventories import entity, hardware, inventory

WATTS = {"unit_of_measurement": "W"}
TOTAL = {"unit_of_measurement": "kWh", "state_class": "total_increasing"}
PERCENT = {"unit_of_measurement": "%"}


def taken(*things):
    return {it.entity: it for it in suggest(inventory(*things)).ticked}


def meters(*things):
    found = suggest(inventory(*things)).energy.meters
    return {it.flow.value: tuple(each.partition(".")[2] for each in it.entities) for it in found}


def meter(name):
    key = f"sensor.{name.lower().replace(' ', '_')}"
    is_a_power = name.lower().endswith("power") or name in ("Energy", "Production")
    return entity(key, name, "power" if is_a_power else "energy", **WATTS if is_a_power else TOTAL)


@pytest.mark.parametrize(
    ("product", "model", "domain", "name"),
    [
        ("In-Wall Paddle Dimmer", "", "light", "den light"),
        ("Touchscreen Deadbolt", "", "lock", "den lock"),
        ("Smart Ceiling Fan", "", "fan", "den ceiling fan"),
        ("Core Purifier 2S", "", "fan", "den purifier"),
        ("Fairy lights C9", "KP115", "light", "Fairy lights C9"),
        ("Island Pendants", "PD-6WCL", "light", "Island Pendants"),
        ("Sam's device", "", "climate", "den thermostat"),
        ("Breezy Link DC Fan", "", "fan", "den fan"),
        ("iLamp02", "", "light", "den light"),
    ],
)
def test_a_catalogues_name_gives_way_and_a_persons_stays(product, model, domain, name):
    (found,) = taken(hardware(product, "Den", entity(f"{domain}.a"), model=model)).values()
    assert found.name == name


def test_an_appliance_is_bound_by_its_cycle_and_not_by_its_door_or_its_delay():
    washer = hardware(
        "Downstairs",
        "Laundry",
        entity("sensor.lock", "Door lock state"),
        entity("sensor.status", "Current status", "enum"),
        entity("sensor.delay", "Delay time remaining"),
        entity("sensor.soap", "Liquid remaining", **PERCENT),
        entity("sensor.left", "Remaining time", "duration", category="diagnostic"),
        model="FV1 (DEVICE_WASHER)",
    )
    found = taken(washer)["sensor.status"]
    assert (found.type, found.entities) == ("washer", {"remaining": "sensor.left"})


def test_a_sensor_with_the_appliances_own_name_is_its_status():
    dryer = hardware(
        "Dryer", "Laundry", entity("binary_sensor.a", "Door", "door"), entity("sensor.a")
    )
    assert taken(dryer)["sensor.a"].entities == {"door": "binary_sensor.a"}


def test_a_powerwall_is_read_in_its_own_words():
    names = ("Site power", "Site import", "Site export", "Solar power", "Solar export")
    sensors = map(meter, (*names, "Solar import", "Load power"))
    switch = entity("switch.a", "Off-grid operation")
    assert meters(hardware("Home", None, *sensors, switch, platform="powerwall")) == {
        "grid": ("site_power", "site_import"),
        "export": ("site_export",),
        "solar": ("solar_power", "solar_export"),
        "use": ("load_power",),
    }


def test_a_sense_monitor_meters_the_house_and_what_it_detects_does_not():
    sensors = map(meter, ("Energy", "Daily Energy", "Production", "Daily Net Production"))
    kettle = hardware("Kettle", None, entity("sensor.k", "Daily energy", "energy", **TOTAL))
    assert meters(hardware("Sense 71234", None, *sensors, platform="sense"), kettle) == {
        "solar": ("production",),
        "use": ("energy", "daily_energy"),
    }


def test_an_inverters_plain_power_is_solar():
    sensors = map(meter, ("AC power", "Total energy", "Storage power"))
    assert meters(hardware("Roof", None, *sensors, platform="fronius")) == {
        "solar": ("ac_power", "total_energy")
    }


def test_what_is_seldom_asked_is_named_plainly_and_kept_off_the_board():
    ink = entity("sensor.ink", "cyan ink", category="diagnostic", **PERCENT)
    amps = entity("number.amps", "Max current", unit_of_measurement="A")
    fuse = entity("number.fuse", "Fuse", unit_of_measurement="A")
    gas = entity("sensor.gas", "Gas meter", "energy", **TOTAL)
    found = taken(hardware("ET-2850", "Den", ink), hardware("EVSE", None, amps, fuse), gas)
    assert {it.name: (it.type, it.hidden, it.for_adults) for it in found.values()} == {
        "printer cyan ink": ("sensor", True, False),
        "car charger current": ("number", True, True),
        "gas meter": ("sensor", True, False),
    }


def test_a_phones_battery_is_for_its_person_and_the_owners():
    level = entity("sensor.a", "Battery level", "battery", category="diagnostic", **PERCENT)
    phone = hardware("SM-S911U", None, entity("device_tracker.a"), level, platform="mobile_app")
    kim = entity("person.kim", "Kim", device_trackers=["device_tracker.a"])
    found = taken(phone, kim)["sensor.a"]
    assert (found.name, found.hidden, found.visible_to) == ("Kim's phone", True, ("kim", "owner"))


def test_a_phone_that_is_only_named_after_its_person_is_theirs_too():
    level = entity("sensor.a", "Battery level", "battery", category="diagnostic", **PERCENT)
    phone = hardware("Kim's Pixel", None, entity("device_tracker.a"), level, platform="mobile_app")
    found = taken(phone, entity("person.kim", "Kim"))["sensor.a"]
    assert (found.name, found.visible_to) == ("Kim's phone", ("kim", "owner"))
    assert "sensor.a" not in taken(phone, entity("person.ki", "Ki"))


def test_a_car_chargers_mode_is_taken_for_adults():
    mode = entity("select.a", "Charging mode", options=["Solar", "Boost"])
    found = taken(hardware("Wallbox 771204", "Drive", mode))["select.a"]
    assert (found.name, found.for_adults) == ("car charger mode", True)


@pytest.mark.parametrize(
    ("product", "name"),
    [("Barn Light ZBMINI2", "Barn Light"), ("Barn Light Shelly 2PM", "barn light")],
)
def test_a_relay_is_a_light_though_its_name_ends_in_its_model(product, name):
    (found,) = taken(hardware(product, "Barn", entity("switch.a"))).values()
    assert (found.type, found.name) == ("light", name)


def test_a_plainly_named_helper_is_taken_with_every_limit():
    found = taken(
        entity("input_boolean.a", "Babysitter"),
        entity("input_boolean.b", "Washer notified"),
        entity("input_number.a", "Fade seconds"),
    )
    assert [(it.name, it.for_adults, it.destructive, it.in_all) for it in found.values()] == [
        ("Babysitter", True, True, False)
    ]


def test_a_voice_satellite_is_taken_under_a_plain_name_and_its_own_speaker_is_not():
    satellite = entity("assist_satellite.a", "Assist satellite")
    speaker = entity("media_player.a", "Media Player", "speaker")
    device = hardware("Home Assistant Voice 0c33f1", "Den", satellite, speaker, platform="esphome")
    (found,) = taken(device).values()
    assert (found.type, found.name) == ("satellite", "den assist satellite")


@pytest.mark.parametrize(("language", "is_known"), [("de", True), ("it", False), ("en", False)])
def test_a_made_up_name_also_answers_to_its_kind_in_home_assistants_language(language, is_known):
    found = inventory(hardware("Botvac D7", "Flur", entity("vacuum.a"), model="Botvac D7"))
    found = replace(found, config=replace(found.config, language=language))
    assert plain_names(found, {"vacuum.a": "vacuum"}) == {"vacuum.a": "vacuum"}
    aliases = other_names(found, {"vacuum.a": "vacuum"})["vacuum.a"]
    assert set(aliases) - {"Botvac D7"} == ({"Staubsauger"} if is_known else set())


def test_a_long_name_that_two_rooms_share_came_from_a_factory():
    def lamp(room):
        return hardware("Lumo Easy Glow Downlight", room, entity(f"light.{room.lower()}"))

    assert {it.name for it in taken(lamp("Den"), lamp("Loft")).values()} == {
        "den light",
        "loft light",
    }


def test_a_home_made_board_keeps_its_named_channels_and_its_figures():
    board = hardware(
        "spa-board",
        "Garden",
        entity("switch.jets", "Spa jets", is_named_by_user=True),
        entity("switch.ozone", "Ozone"),
        entity("switch.spare", "Relay 3"),
        entity("sensor.orp", "ORP", unit_of_measurement="mV"),
        entity("sensor.duty", "Heating", **PERCENT),
        entity("sensor.note", "Last message"),
        platform="esphome",
    )
    is_hidden = {key: it.hidden for key, it in taken(board).items()}
    assert is_hidden == {
        "switch.jets": False,
        "switch.ozone": False,
        "switch.spare": True,
        "sensor.orp": True,
    }


def test_an_appliances_progress_can_be_asked_for_and_needs_no_card():
    status = entity("sensor.washer_state", "Operation state", "enum", options=["ready", "run"])
    progress = entity("sensor.washer_progress", "Program progress", **PERCENT)
    assert taken(hardware("Washer", "Den", status, progress))["sensor.washer_progress"].hidden
