import pytest

from dobby.hass.discovery import kind_of
from dobby.hass.name_words import stands_as
from dobby.hass.plain_names import other_names, plain_names
from tests.rig.inventories import entity, hardware, inventory


def named(*things, by=plain_names):
    home = inventory(*things)
    return list(by(home, {it.entity: kind_of(it).name for it in home.items}).values())


@pytest.mark.parametrize(
    ("name", "fields", "own", "plain"),
    [
        ("0xa4c138f00d11", {}, ("sensor.a", "Humidity", "humidity"), "den humidity"),
        ("de:ad:be:ef:00:12", {}, ("switch.a", "", "outlet"), "den plug"),
        ("ATC_9F3C", {}, ("sensor.a", "Temperature", "temperature"), "den temperature"),
        ("TS011F", {}, ("switch.a", "Switch 1"), "den switch"),
        ("Dreame L10s Ultra", {"maker": "Dreame"}, ("vacuum.a",), "vacuum"),
        ("Dreame Upstairs", {"maker": "Dreame"}, ("vacuum.a",), "upstairs vacuum"),
        ("gdo-77ab01", {}, ("cover.a", "Door", "garage"), "garage door"),
        ("Wall Dimmer", {"model": "Wall Dimmer"}, ("light.a",), "den wall light"),
        ("Meross Fountain", {"maker": "Meross"}, ("switch.a",), "fountain"),
        ("KADRILJ roller blind", {}, ("cover.a", "", "blind"), "den blind"),
        ("Den", {}, ("media_player.a", "", "speaker"), "den speaker"),
        ("reading_lamp", {}, ("light.a",), "reading lamp"),
        ("Side door", {}, ("binary_sensor.a", "Contact", "door"), "Side door"),
        (
            "IKEA of Sweden TREDANSEN blind",
            {"maker": "IKEA of Sweden"},
            ("cover.a",),
            "den blind",
        ),
        ("Zone 3", {"maker": "Tado"}, ("climate.a",), "den thermostat"),
        ("Forecast", {}, ("weather.a", "Cottage"), "weather"),
        ("☃", {}, ("light.a",), "den light"),
    ],
)
def test_a_factorys_name_gives_way_to_room_and_kind(name, fields, own, plain):
    assert named(hardware(name, "Den", entity(*own), **fields)) == [plain]


@pytest.mark.parametrize(
    "name",
    ["Sam's PS5", "3D printer", "Bedroom 2 lamp", "Leselampe", "Big Sonos", "Lamp2", "TV backlight",
     "Café lights", "Xbox 360", "Tree 2024", "HALLWAY lamp", "Wake-up light", "吊灯", "CO2 vent"],
)  # fmt: skip
def test_a_name_that_somebody_chose_stays(name):
    assert named(hardware(name, "Hallway", entity("light.a"), maker="Sonos")) == [name]


def test_a_typed_name_stays_even_with_the_maker_in_it():
    typed = {"maker": "Meross", "is_hardware_named_by_user": True}
    assert named(hardware("Meross Fountain", "Den", entity("switch.a"), **typed)) == [
        "Meross Fountain"
    ]


def test_an_alias_replaces_only_junk_and_the_full_name_still_works():
    junk = hardware("LCA001 77f0", "Den", entity("light.a", aliases=("piano lamp",)))
    chosen = hardware("Globe", "Den", entity("light.b", aliases=("the world",)))
    assert named(junk, chosen) == ["piano lamp", "Globe"]
    assert named(junk, chosen, by=other_names) == [("LCA001 77f0",), ("the world",)]


def test_a_rooms_name_is_nobodys_alias():
    assert named(hardware("Den", "Den", entity("media_player.a")), by=other_names) == [()]


def test_only_twins_are_numbered_and_never_onto_a_name_in_use():
    rooms = ("Den", "Den", "Loft")
    plugs = [hardware("TS011F", it, entity(f"switch.a{at}")) for at, it in enumerate(rooms)]
    taken = entity("switch.z", "Den switch 1", room="Den")
    assert named(*plugs, taken) == ["den switch 2", "den switch 3", "loft switch", "Den switch 1"]


def test_a_lock_keeps_its_doors_name_from_the_contact():
    contact = entity("binary_sensor.a", "Side door", "door", "Hall")
    assert named(contact, entity("lock.a", "Side door", room="Hall")) == [
        "Side door sensor",
        "Side door",
    ]


@pytest.mark.parametrize("name", ["Dachfenster", "Fenêtre nord", "Ventana grande", "Okno"])
def test_a_door_contact_on_a_window_is_called_a_window(name):
    contact = hardware(name, "Loft", entity("binary_sensor.a", "Door", "door"))
    assert (named(contact), named(contact, by=other_names)) == ([name], [("loft window",)])


@pytest.mark.parametrize(
    ("name", "kind"),
    [("Shed lights", "light"), ("Lamp plug", "light"), ("Außenlicht", "light"),
     ("Attic fan 2", "fan"), ("Luz del patio", "light"), ("Fan heater", None), ("Skylight", None),
     ("Plug", None), ("Light rail model", None)],
)  # fmt: skip
def test_a_relay_stands_as_what_its_name_ends_in(name, kind):
    assert stands_as(name) == kind
