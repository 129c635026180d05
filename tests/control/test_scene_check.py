"""A Home Assistant scene is no way round a rule."""

from datetime import date

import pytest

from dobby.control.checkpoint import check
from dobby.control.scene_check import check_members
from dobby.hass.discovery import discover
from dobby.hass.inventory import Area, Inventory, Item
from dobby.hass.wire import Config
from dobby.house.adoption import adoption
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.reports import Report
from dobby.values.requests import Asker, Channel
from dobby.values.units import Scale
from tests.rig.device import request
from tests.rig.house import bare_house, parsed


def item(entity, *members, on=None, platform=None, room=None, **attributes):
    return Item(
        entity=entity,
        name=entity.partition(".")[2],
        report=Report("unknown", attributes | ({"entity_id": [*members]} if members else {})),
        registry_id=None,
        platform=platform,
        hardware=on,
        hardware_name="",
        area=Area(room, ()) if room else None,
    )


ITEMS = [
    item("light.lamp", room="Den"),
    item("light.loose", room="Attic"),
    item("light.diary"),
    item("light.both", "light.lamp", "light.diary"),
    item("light.in_a_set"),
    item("light.set", "light.in_a_set"),
    item("switch.freezer"),
    item("switch.kiln"),
    item("switch.saw"),
    item("valve.main"),
    item("climate.ranged"),
    item("climate.free"),
    item("media_player.loud"),
    item("lock.door", on="door"),
    item("select.door_mode", on="door"),
    item("button.buzz", on="door"),
    item("cover.big", on="opener", device_class="garage"),
    item("switch.pulse", on="opener"),
    item("cover.plain"),
    item("cover.all", "cover.big", "cover.all"),
    item("group.ways", "group.inner"),
    item("group.inner", "lock.door"),
    item("scene.inner", "alarm_control_panel.house"),
    item("script.anything"),
    item("light.asleep", platform="group"),
]
HOUSE = {
    "people": {
        "alex": {"role": "owner"},
        "sam": {"role": "adult"},
        "kid": {"role": "child", "limits": {"free": {"range": [60, 70]}}},
        "gran": {"role": "guest", "rooms": ["Den"]},
    },
    "devices": {
        "lamp": {"type": "light", "entity": "light.lamp", "room": "Den"},
        "diary": {"type": "light", "entity": "light.diary", "visible_to": ["sam"]},
        "set": {"type": "light", "entity": "light.set", "hands_only": True},
        "freezer": {"type": "switch", "entity": "switch.freezer", "hands_only": True},
        "kiln": {"type": "switch", "entity": "switch.kiln", "for_adults": True},
        "saw": {"type": "switch", "entity": "switch.saw", "destructive": True},
        "ranged": {"type": "thermostat", "entity": "climate.ranged", "range": [60, 75]},
        "free": {"type": "thermostat", "entity": "climate.free"},
        "loud": {"type": "speaker", "entity": "media_player.loud", "max_volume": 40},
        "gate": {"type": "gate", "entity": "cover.plain"},
    },
}


def inventory(*items):
    return Inventory("Home", Config(Scale.F, "UTC", running=True), [*ITEMS, *items])


def rule(found, who="alex", *, as_words=False, agent=False, **keys):
    """The rule that refuses scene.it, or None."""
    scene = {"type": "scene", "entity": "scene.it", "room": "Den", **keys}
    house = parsed(bare_house(**HOUSE | {"devices": {**HOUSE["devices"], "it": scene}}))
    asked = request(
        "it",
        "activate",
        asker=Asker(who, who, agent=agent),
        as_words=as_words,
        channel=Channel.PHRASES if as_words else Channel.CARD,
    )
    refusal = check_members(asked, house, found, lambda *given: check(*given, date(2026, 1, 1)))
    assert refusal is None or isinstance(refusal, Refusal)
    assert refusal is None or "diary" not in str(refusal.reason)
    return refusal and refusal.rule


@pytest.mark.parametrize(
    "member",
    [
        "lock.door", "lock.not_there", "cover.big", "cover.plain", "cover.all", "group.ways",
        "scene.inner", "switch.pulse", "select.door_mode", "button.buzz",
    ],
)  # fmt: skip
def test_a_scene_that_holds_a_way_in_is_refused_even_to_an_owner_by_hand(member):
    assert rule(inventory(item("scene.it", "light.lamp", member))) == "way_in"


@pytest.mark.parametrize(
    ("member", "how", "refused_by"),
    [
        ("light.lamp", {"who": "gran", "as_words": True}, None),
        ("light.loose", {"who": "kid"}, None),
        ("light.loose", {"who": "gran"}, "members"),
        ("light.diary", {}, "members"),
        ("light.both", {}, "members"),
        ("light.both", {"who": "sam"}, None),
        ("switch.freezer", {}, None),
        ("switch.freezer", {"as_words": True}, "hands_only"),
        ("light.in_a_set", {"as_words": True}, "hands_only"),
        ("switch.kiln", {"who": "kid"}, "role"),
        ("valve.main", {"who": "kid"}, "role"),
        ("valve.main", {}, None),
        ("switch.saw", {"agent": True}, "agent"),
        ("climate.ranged", {}, "range"),
        ("climate.free", {}, None),
        ("climate.free", {"who": "kid"}, "range"),
        ("media_player.loud", {}, "range"),
        ("script.anything", {"as_words": True}, "hands_only"),
        ("light.asleep", {"as_words": True}, "hands_only"),
    ],
)
def test_a_scene_is_held_to_the_rules_of_each_member(member, how, refused_by):
    assert rule(inventory(item("scene.it", member)), **how) == refused_by


def test_a_scene_is_refused_when_its_members_cannot_be_learnt():
    assert rule(None) == rule(inventory()) == "unreachable"


@pytest.mark.parametrize(
    ("platform", "beside", "is_opaque"),
    [
        (None, [], True),
        (None, [item("light.status", on="hub")], True),
        (None, [item("light.room", "light.lamp", on="hub")], False),
        (None, [item("light.room", "light.lamp", on="hub"), item("cover.b", on="hub")], True),
        ("hue", [item("light.bulb", platform="hue")], False),
    ],
)
def test_a_scene_that_lists_nothing_is_opaque_unless_it_can_only_be_lights(
    platform, beside, is_opaque
):
    found = inventory(item("scene.it", on="hub", platform=platform), *beside)
    assert rule(found, as_words=True) == ("hands_only" if is_opaque else None)
    assert rule(found) is rule(found, as_words=True, hands_only=False) is None
    (find,) = (it for it in discover(found) if it.entity == "scene.it")
    assert find.is_adopted_singly == is_opaque


def test_discovery_offers_no_way_in_and_the_opaque_only_singly():
    finds = {it.entity: it for it in discover(inventory())}
    assert "scene.inner" not in finds
    assert finds["select.door_mode"].is_adopted_singly
    assert "cannot see what it does" in str(finds["script.anything"].warning)
    with pytest.raises(Failure, match="only be added by itself"):
        adoption([finds["light.lamp"], finds["script.anything"]])
    (written,) = adoption([finds["script.anything"]])["devices"].values()
    assert written["hands_only"] is written["destructive"] is True


@pytest.mark.parametrize("kind", ["script", "button"])
def test_what_is_opaque_starts_hands_only_and_destructive_when_written_by_hand(kind):
    device = parsed(bare_house(devices={"it": {"type": kind, "entity": f"{kind}.it"}})).devices[
        "it"
    ]
    assert (device.hands_only, device.destructive, device.in_all) == (True, True, False)


def test_a_doorbell_is_found_with_its_camera_and_for_adults():
    bell = item("event.ring", on="bell", device_class="doorbell")
    finds = {it.entity: it for it in discover(inventory(bell, item("image.last", on="bell")))}
    assert (finds["event.ring"].picture, finds["event.ring"].for_adults) == ("image.last", True)
    assert "image.last" not in finds
