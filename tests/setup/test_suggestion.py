import pytest

from dobby.house.editing import edited
from dobby.house.parsing import parse_house
from dobby.setup.house_text import house_text
from dobby.setup.people import with_owner
from dobby.setup.suggestion import suggest, suggest_more
from tests.rig.inventories import entity, hardware, inventory

WATTS = {"unit_of_measurement": "W"}
TOTAL = {"unit_of_measurement": "kWh", "state_class": "total_increasing"}


def offered(*things):
    return {it.found.entity: it for it in suggest(inventory(*things)).devices}


def ticked(*things):
    return {it.entity: it for it in suggest(inventory(*things)).ticked}


def text_of(suggestion, **choices):
    sections = {"home_assistant": {"url": "http://ha.test"}, "web": {"listen": "127.0.0.1"}}
    return house_text(suggestion, **sections, **choices)


def house_of(suggestion, **choices):
    return parse_house(text_of(suggestion, **choices), "house.yaml")


def plug(name, key="a"):
    return hardware(
        name,
        "Den",
        entity(f"switch.{key}"),
        entity(f"switch.{key}_lock", "Child lock"),
        entity(f"sensor.{key}_today", "Energy today", "energy"),
        entity(f"sensor.{key}_w", "Power", "power"),
        entity(f"sensor.{key}_kwh", "Energy", "energy"),
        entity(f"sensor.{key}_v", "Voltage", "voltage"),
    )


def family():
    phone = hardware(
        "Zoë’s phone",
        None,
        entity("device_tracker.zoes_phone"),
        entity("sensor.address", "Geocoded location"),
        platform="mobile_app",
    )
    return inventory(
        phone,
        entity("person.zoe", "Zoë", device_trackers=["device_tracker.zoes_phone"], user_id="z"),
        entity("person.sam", "Sam", user_id="s"),
        entity("person.dobby", "Dobby", user_id="d"),
        entity("calendar.sam", "Sam's work"),
        entity("calendar.all", "Family"),
        notify_actions=("mobile_app_zoes_phone", "mobile_app_other"),
        own_user="d",
    )


@pytest.mark.parametrize("name", ["Kettle", "Dryer plug"])
def test_a_plug_is_one_card_and_the_rest_says_why_it_is_not(name):
    devices = offered(plug(name))
    card = devices.pop("switch.a")
    assert card.is_ticked
    assert card.found.entities == {"power": "sensor.a_w", "energy": "sensor.a_kwh"}
    assert len(devices) == 3
    assert all(str(it.reason) and not it.is_ticked for it in devices.values())


def test_a_sensor_takes_its_diagnostic_battery_and_not_its_chips_temperature():
    sensor = hardware(
        "Hatch",
        "Loft",
        entity("binary_sensor.a", "Contact", "door"),
        entity("binary_sensor.low", "Battery low", "battery", category="diagnostic"),
        entity("sensor.level", "Battery", "battery", category="diagnostic"),
        entity("sensor.chip", "Temperature", "temperature", category="diagnostic"),
    )
    assert [it.entities for it in ticked(sensor).values()] == [{"battery": "sensor.level"}]


@pytest.mark.parametrize(
    ("switches", "powers"),
    [
        (("Switch 0", "Switch 1"), ("Switch 0 power", "Switch 1 power")),
        (("Pond", "Fountain"), ("Pond power", "Fountain power")),
        (("L1", "L2"), ("Power 1", "Power 2")),
        (("L1", "L2"), ("Power L1", "Power L2")),
        (("Left", "Right"), ("Power left", "Power right")),
    ],
)
def test_each_channel_is_paired_with_its_own_power(switches, powers):
    relay = hardware(
        "Shed",
        "Yard",
        entity("switch.a", switches[0]),
        entity("switch.b", switches[1]),
        entity("sensor.whole", "Power", "power"),
        entity("sensor.y", powers[1], "power"),
        entity("sensor.x", powers[0], "power"),
    )
    assert {key: it.entities for key, it in ticked(relay).items()} == {
        "switch.a": {"power": "sensor.x"},
        "switch.b": {"power": "sensor.y"},
    }


def test_a_probe_on_a_relay_stays_a_thermometer():
    relay = hardware("Pond", "Yard", entity("switch.a"), entity("sensor.a", "Water", "temperature"))
    assert ticked(relay).keys() == {"switch.a", "sensor.a"}


def test_a_reading_of_somewhere_else_is_no_part_of_a_thermostat():
    heat_pump = hardware(
        "Heating",
        "Hall",
        entity("climate.a"),
        entity("sensor.out", "Outdoor temperature", "temperature"),
        entity("sensor.out_damp", "Outdoor humidity", "humidity"),
        entity("sensor.damp", "Current humidity", "humidity"),
    )
    assert {key: it.entities for key, it in ticked(heat_pump).items()} == {
        "climate.a": {"humidity": "sensor.damp"},
        "sensor.out": {"humidity": "sensor.out_damp"},
    }


def test_each_zone_of_an_alarm_has_a_card():
    zones = [entity(f"binary_sensor.{it}", it, "motion") for it in ("landing", "cellar")]
    assert len(ticked(hardware("Panel", "Hall", entity("alarm_control_panel.a"), *zones))) == 3


def test_a_relay_stands_as_a_light_unless_it_might_open_a_door():
    lamp = hardware("TS011F", "Den", entity("switch.a", aliases=("piano lamp",)))
    opener = hardware("Opener", "Den", entity("cover.a", "", "garage"), entity("switch.b", "Light"))
    devices = offered(lamp, opener)
    assert (devices["switch.a"].found.type, devices["switch.a"].is_ticked) == ("light", True)
    assert (devices["switch.b"].found.type, devices["switch.b"].is_ticked) == ("switch", False)


@pytest.mark.parametrize("is_hidden", [True, False])
def test_a_wrapped_relay_is_one_card(is_hidden):
    relay = hardware(
        "Shed",
        "Yard",
        entity("switch.a", "Light", is_hidden=is_hidden),
        entity("light.a", "Light", platform="switch_as_x"),
        entity("sensor.a", "Power", "power"),
    )
    assert {key: it.entities for key, it in ticked(relay).items()} == {
        "light.a": {"power": "sensor.a"}
    }


def test_a_car_and_an_openers_remotes_are_not_the_houses_own():
    car = hardware(
        "Blue",
        "Garage",
        entity("lock.car", "Doors"),
        entity("cover.car", "Windows", "window"),
        entity("sensor.car", "Odometer", "distance"),
    )
    opener = hardware("Opener", "Garage", entity("cover.a", "", "garage"), entity("lock.a", "RF"))
    devices = offered(car, opener, entity("lock.door", "Side door"))
    apart = {key for key, it in devices.items() if it.found.for_adults and it.found.in_all is False}
    assert apart == {"lock.car", "cover.car", "lock.a"}
    assert ticked(car, opener).keys() == {"lock.car", "cover.a"}


def test_a_freezers_plug_is_for_adults_and_a_gates_relay_is_not_ticked():
    devices = ticked(plug("Freezer"), plug("Radio", "b"), plug("Gate relay", "c"))
    assert {key: it.for_adults for key, it in devices.items()} == {
        "switch.a": True,
        "switch.b": False,
    }


def test_only_harmless_scenes_are_ticked():
    devices = offered(
        entity("light.a", "Lamp"),
        entity("lock.a", "Door"),
        entity("scene.cosy", "Cosy"),
        entity("script.a", "Bedtime", aliases=("night night",)),
        entity("scene.lit", "Lit", members=["light.a"]),
        entity("scene.open", "Open up", members=["light.a", "lock.a"]),
    )
    assert {key for key, it in devices.items() if it.is_ticked} == {
        "light.a",
        "lock.a",
        "scene.lit",
    }
    assert "scene.open" not in devices


def test_a_group_becomes_a_name_for_its_members_unless_its_room_says_as_much():
    lamps = [entity(f"light.{it}", f"Lamp {it}", room="Den") for it in "abc"]
    corner = entity("light.corner", "Reading corner", members=["light.a", "light.b"])
    room = entity("light.den", "Den lights", members=["light.corner", "light.c"])
    suggestion = suggest(inventory(lamps, corner, room))
    house = house_of(suggestion)
    assert [(it.name, it.devices) for it in house.groups.values()] == [
        ("Reading corner", ("lamp_a", "lamp_b"))
    ]
    assert len(house.devices) == 3
    assert not house_of(suggestion, devices=suggestion.ticked[1:]).groups


def test_a_group_of_hidden_members_is_their_card_unless_one_is_a_door():
    assert ticked(
        entity("light.a", "Bulb", is_hidden=True),
        entity("light.all", "Chandelier", members=["light.a"]),
        entity("cover.a", "Up and over", "garage", is_hidden=True),
        entity("cover.all", "Everything", members=["cover.a"]),
    ).keys() == {"light.all"}


def test_a_player_that_two_integrations_bring_is_one_card():
    assert ticked(
        entity("media_player.a", "Den TV", room="Den", platform="cast", supported_features=1),
        entity("media_player.b", "Den TV", room="Den", platform="bravia", supported_features=7),
    ).keys() == {"media_player.b"}


def test_people_come_with_their_phones_and_keep_what_is_theirs():
    suggestion = suggest(family())
    house = house_of(suggestion, devices=[it.found for it in suggestion.devices])
    assert {key: (it.role, it.notify) for key, it in house.people.items()} == {
        "owner": ("owner", ()),
        "zoë": ("adult", ("notify.mobile_app_zoes_phone",)),
        "sam": ("adult", ()),
    }
    assert {it.entity: it.visible_to for it in house.devices.values() if it.visible_to} == {
        "device_tracker.zoes_phone": ("zoë",),
        "sensor.address": ("zoë",),
        "calendar.sam": ("sam",),
    }
    assert "sensor.address" not in {it.entity for it in suggestion.ticked}


def test_what_is_private_stays_so_whoever_the_people_turn_out_to_be():
    suggestion = suggest(family())
    people = with_owner(suggestion.people, "zoë")
    house = house_of(suggestion, people=people[:1])
    assert [(it.id, bool(it.phones)) for it in people] == [("zoë", True), ("sam", False)]
    assert [it.visible_to for it in house.devices.values() if it.visible_to] == [("zoë",)]


def test_the_file_follows_and_holds_only_a_name_that_was_typed():
    suggestion = suggest(inventory(plug("Kettle"), plug("Radio", "b")))
    kettle, radio = suggestion.ticked
    text = text_of(suggestion, devices=[kettle, radio.renamed("Wireless")]).decode()
    assert "follow_home_assistant: true" in text
    assert "# Kettle" in text
    assert "name: Wireless" in text
    assert "name: Kettle" not in text
    assert "room: Den" not in text


def test_a_device_with_its_name_in_a_comment_can_be_edited():
    text = text_of(suggest(inventory(plug("Kettle"), entity("light.a", "Lamp # 1: {x}"))))
    patch = {"devices": {"kettle": {"name": "urn"}, "lamp_1_x": {"name": "globe"}}}
    house = parse_house(edited(text, patch), "house.yaml")
    assert [it.name for it in house.devices.values()] == ["urn", "globe"]


def test_the_houses_meters_fill_the_energy_section_and_their_phases_are_left_out():
    phases = [entity(f"sensor.{it}", f"Power {it}", "power", **WATTS) for it in ("l1", "l2", "l3")]
    meter = hardware(
        "EM340-77a0",
        None,
        *phases,
        entity("sensor.w", "Total power", "power", **WATTS),
        entity("sensor.kwh", "Total energy", "energy", **TOTAL),
    )
    roof = hardware(
        "SE5000", None, entity("sensor.sun", "Production", "power", **WATTS), platform="solaredge"
    )
    house = house_of(suggest(inventory(meter, roof)))
    assert (house.energy.grid, house.energy.solar) == (("grid_meter",), ("solar",))
    assert {key: it.entities for key, it in house.devices.items()} == {
        "grid_meter": {"energy": "sensor.kwh"},
        "solar": {},
    }


def test_a_house_is_offered_only_what_it_lacks():
    house = house_of(suggest(inventory(plug("Kettle"))))
    more = suggest_more(inventory(plug("Kettle"), plug("Radio", "b")), house)
    assert [it.found.entity for it in more if not it.is_clutter] == ["switch.b"]


@pytest.mark.parametrize(
    "thing",
    [
        entity("switch.a", "Gate relay", aliases=("drive light",)),
        entity("select.a", "Garage door"),
        entity("number.a", "Gate opener"),
        entity("input_boolean.a", "Pulse", aliases=("open the gate",)),
        entity("input_boolean.a", "Unlock for the cleaner", room="Hall"),
        entity("input_select.a", "Alarm mode", room="Hall"),
    ],
)
def test_what_might_open_a_door_by_its_name_is_not_ticked_as_any_type(thing):
    (device,) = offered(thing).values()
    assert (device.is_ticked, device.found.for_adults, device.found.in_all) == (False, True, False)
    assert "might open a door" in str(device.reason)


def test_a_scene_that_holds_a_relay_named_for_a_door_is_taken_only_singly():
    scene = entity("scene.a", "Welcome", members=["switch.a"])
    assert "scene.a" in ticked(entity("switch.a", "Fountain"), scene)
    assert offered(entity("switch.a", "Gate relay"), scene)["scene.a"].found.is_adopted_singly


def test_a_risky_load_stays_for_adults_when_its_relay_stands_as_a_fan():
    (find,) = ticked(entity("switch.a", "Server rack fan")).values()
    assert (find.type, find.for_adults, find.in_all) == ("fan", True, False)


def test_a_personal_reading_is_no_part_of_a_shared_card():
    node = hardware(
        "Bedside node", "Loft", entity("light.a"), entity("binary_sensor.a", "In bed", "occupancy")
    )
    found = offered(node)
    assert found["light.a"].found.entities == {}
    assert found["binary_sensor.a"].found.visible_to == ("owner",)


@pytest.mark.parametrize("domain", ["input_boolean", "input_number", "input_select"])
def test_a_helper_with_an_alias_or_an_area_is_ticked_for_adults(domain):
    found = ticked(
        entity(f"{domain}.a", "Visitors", aliases=("guest mode",)),
        entity(f"{domain}.b", "Reading time", room="Den"),
        entity(f"{domain}.c", "Last run"),
    )
    assert {key[-1]: (it.for_adults, it.in_all) for key, it in found.items()} == {
        "a": (True, False),
        "b": (True, False),
    }
