"""A house file merged with what Home Assistant knows, with no I/O."""

from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dobby.hass.inventory import Area, Inventory, Item
from dobby.hass.knowledge import knowledge_of
from dobby.hass.wire import Config
from dobby.house.ai_limits import is_routine
from dobby.house.file_warnings import warnings_about
from dobby.house.holds import guarded, released, still_held, widenings
from dobby.house.identities import Identities
from dobby.house.knowledge import Knowledge
from dobby.house.merging import merged
from dobby.house.references import bad_references
from dobby.house.visibility import seen_by
from dobby.values.reports import Report
from dobby.values.units import Scale
from tests.rig.house import bare_house, parsed

START = datetime(2030, 1, 1, tzinfo=UTC)
ATTIC = Area("Attic", ("top floor",), id="attic")
SNUG, STUDY = Area("Snug", ("den",), ATTIC, "a"), Area("Study", (), None, "b")
PEOPLE = {"alex": {"role": "owner"}, "sam": {"role": "guest", "rooms": ["Snug"]}}


def item(entity, name, area=None, device_class=None, **more):
    report = Report("on", {"device_class": device_class}, Scale.C)
    usual = {"registry_id": entity, "platform": "mqtt", "hardware": None, "hardware_name": ""}
    return Item(entity=entity, name=name, report=report, area=area, **usual | more)


def lights(*keys, **own):
    return {key: {"type": "light", "entity": f"light.{key}", **own.get(key, {})} for key in keys}


class Following:
    """A house file, and each state of Home Assistant in turn. The first is agreed to."""

    def __init__(self, *items, **sections):
        self.known, self._times = None, (START + timedelta(minutes=it) for it in count())
        self.write(**sections)
        self.sees(*items)

    def write(self, **sections):
        self.written = parsed(
            bare_house(**{"follow_home_assistant": True, "people": PEOPLE} | sections)
        )
        self.known = self.known and still_held(self.written, self.known)

    def sees(self, *items):
        inventory = Inventory("Home", Config(Scale.C, "UTC", running=True), list(items))
        new = knowledge_of(inventory, self.written, self.known)
        new = guarded(self.written, self.known, new, next(self._times)) if self.known else new
        self.known = Knowledge.model_validate_json(new.model_dump_json())

    def agree(self):
        for it in self.waiting:
            self.known = released(self.known, it.person, it.since)

    @property
    def house(self):
        return merged(self.written, self.known)

    @property
    def waiting(self):
        return widenings(self.written, self.known)

    def shown_to(self, person):
        return set(seen_by(self.house, person).devices)


def test_a_house_takes_names_aliases_rooms_floors_and_what_is_hidden():
    lamp = item("light.a", "Lantern", SNUG, aliases=("glow",), is_hidden=True)
    house = Following(lamp, devices=lights("a")).house
    device, room = house.devices["a"], house.room_key("den")
    assert (device.name.casefold(), device.room, device.hidden) == ("lantern", "Snug", True)
    assert "glow" in device.aliases
    assert house.floor_of(room).aliases == ("top floor",)


def test_the_files_own_values_win_and_aliases_add_up():
    own = {"name": "a", "room": "Porch", "aliases": ["mine"], "hidden": False}
    lamp = item("light.a", "Lantern", SNUG, aliases=("glow",), is_hidden=True)
    device = Following(lamp, devices=lights("a", a=own)).house.devices["a"]
    assert (device.name, device.room, device.hidden) == ("a", "Porch", False)
    assert {"mine", "glow", "lantern"} <= set(map(str.casefold, device.aliases))


def test_a_file_without_the_key_means_what_it_did():
    home = Following(item("light.a", "Lantern", SNUG), devices=lights("a"))
    home.write(follow_home_assistant=False, people={"alex": PEOPLE["alex"]}, devices=lights("a"))
    assert home.house is home.written


def test_a_battery_goes_to_one_device_of_its_hardware_and_a_private_one_first():
    items = [item(f"light.{key}", key, hardware="h") for key in "ab"]
    items.append(item("sensor.cell", "Cell", device_class="battery", hardware="h"))
    home = Following(*items, devices=lights("a", "b", b={"visible_to": ["alex"]}))
    assert [it.entities for it in home.house.devices.values()] == [{}, {"battery": "sensor.cell"}]
    home.write(devices=lights("a") | {"cell": {"type": "battery", "entity": "sensor.cell"}})
    assert home.house.devices["a"].entities == {}


def test_home_assistant_cannot_take_the_name_of_a_scene_or_a_room():
    lamp = item("light.a", "Wind down", SNUG, aliases=("snug", "wind-down"))
    scenes = {"wind down": [{"device": "a", "action": "turn_off"}]}
    device = Following(lamp, devices=lights("a"), scenes=scenes).house.devices["a"]
    assert device.name == "a"
    assert not {"snug", "wind down", "wind-down"} & set(map(str.casefold, device.aliases))


def test_a_missing_entity_keeps_its_name_and_room():
    home = Following(item("light.a", "Lantern", SNUG), devices=lights("a"))
    before = home.house
    home.sees()
    assert home.house == before


def test_a_guest_keeps_a_room_that_is_renamed():
    home = Following(item("light.a", "Lantern", SNUG), devices=lights("a"))
    for name in ("Parlour", "Salon"):
        home.sees(item("light.a", "Lantern", Area(name, (), None, SNUG.id)))
        assert home.house.devices["a"].room == name
        assert (home.shown_to("sam"), home.waiting) == ({"a"}, [])


def test_a_room_that_nobody_has_is_pointed_out():
    house = Following(item("light.a", "Lantern", STUDY), devices=lights("a")).house
    assert any("“Snug”" in str(it) for it in warnings_about(house))


@pytest.mark.parametrize("how", ["proposal", "file"])
def test_a_move_narrows_at_once_and_widens_once_an_owner_agrees(how):
    home = Following(item("light.a", "A", SNUG), item("light.b", "B", STUDY), devices=lights(*"ab"))
    home.sees(item("light.a", "A", STUDY), item("light.b", "B", SNUG))
    assert home.house.devices["b"].room == "Snug"
    assert home.shown_to("sam") == set()
    assert [(it.person, it.devices) for it in home.waiting] == [("sam", ("b",))]
    if how == "file":
        home.write(devices=lights("a", "b", b={"room": "Snug"}))
    else:
        home.agree()
    assert (home.shown_to("sam"), home.waiting) == ({"b"}, [])


def test_an_alias_gives_a_guest_no_room_even_for_devices_that_are_added_later():
    home = Following(item("light.a", "A", STUDY), devices=lights("a"))
    home.sees(item("light.a", "A", Area("Study", ("snug",), None, STUDY.id)))
    home.write(devices=lights("a", "b", b={"room": "Study"}))
    assert home.shown_to("sam") == set()
    assert [it.rooms for it in home.waiting] == [("Study",)]


def test_removing_a_withheld_device_does_not_uncover_its_past():
    other = item("light.b", "B", SNUG)
    home = Following(item("light.a", "A", STUDY), other, devices=lights(*"ab"))
    home.sees(item("light.a", "A", SNUG), other)
    identities = Identities().following(home.house, (), START)
    home.write(devices={})
    identities = identities.following(home.house, (), START)
    assert identities.removed_and_hidden(home.house, "sam") == {"a"}


def test_a_rename_does_not_bring_a_heater_into_a_trust_window():
    home = Following(item("light.a", "Towel heater"), devices=lights("a"))
    for name in ("Glow", "Gleam"):
        home.sees(item("light.a", name))
        assert not is_routine(home.house.devices["a"], "turn_on")


_NAMES = st.sampled_from(["Snug", "snug", "Study", "Den", "Porch", "Attic", "Wind down"])
_AREAS = st.lists(st.tuples(_NAMES, st.lists(_NAMES, max_size=2)), min_size=3, max_size=3)
_PLACED = st.lists(st.tuples(_NAMES, st.sampled_from([None, 0, 1, 2])), min_size=4, max_size=4)


def _items(areas, placed):
    made = [Area(name, tuple(more), ATTIC, str(at)) for at, (name, more) in enumerate(areas)]
    return [
        item(f"light.{key}", name, None if at is None else made[at])
        for key, (name, at) in zip("abcd", placed, strict=True)
    ]


@settings(max_examples=150)
@given(
    states=st.lists(st.tuples(_AREAS, _PLACED, st.booleans()), min_size=2, max_size=5),
    rooms=st.lists(st.lists(_NAMES, min_size=1, max_size=2), min_size=3, max_size=3),
    own_room=_NAMES,
)
def test_promise_nothing_from_home_assistant_widens_a_right(states, rooms, own_room):
    people = {
        "alex": {"role": "owner"},
        "sam": {"role": "guest", "rooms": rooms[0]},
        "maya": {"role": "child", "rooms": rooms[1]},
    }
    home = Following(
        *_items(*states[0][:2]),
        people=people,
        voice={"role": "child", "rooms": rooms[2], "allow": ["127.0.0.1"]},
        rooms={"porch": {"aliases": ["den"]}},
        devices=lights(*"abcde", a={"room": own_room}),
        scenes={"wind down": [{"device": "a", "action": "turn_off"}]},
    )
    past = Identities().following(home.house, (), START)
    home.written = home.written.with_parts(
        devices={key: it for key, it in home.written.devices.items() if key != "d"}
    )
    past = past.following(home.house, (), START)
    hidden = {it: past.removed_and_hidden(home.house, it) for it in home.house.askers}
    for areas, placed, is_agreed in states[1:]:
        before = {it: home.shown_to(it) for it in home.house.askers}
        home.sees(*_items(areas, placed))
        assert not list(bad_references(home.house))
        assert home.shown_to("alex") == set("abce")
        for person, shown in before.items():
            assert home.shown_to(person) <= shown
            assert past.removed_and_hidden(home.house, person) >= hidden[person]
        if is_agreed:
            home.agree()
