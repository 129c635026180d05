import pytest

from dobby.house.file_warnings import warnings_about
from dobby.house.parsing import BadHouse
from tests.rig.house import demo_house, parsed

OWNER = {"alex": {"role": "owner"}, "robin": {"role": "adult"}}


def kid(**keys):
    return {"people": {**OWNER, "kid": {"role": "child", **keys}}}


def scene(**step):
    return {"scenes": {"it": [step]}}


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        (kid(limits={"downstair": {"range": [60, 70]}}), "Did you mean downstairs?"),
        (kid(limits={"downstairs": {"range": [20, 22]}}), "nothing in common"),
        (kid(limits={"downstairs": {"max_volume": 3}}), "no such limit"),
        (kid(rooms=["attic"]), "no room “attic”"),
        (kid(until="31/01/2027"), "year first"),
        (scene(device="front_door", action="unlock"), "no action “unlock”"),
        (scene(device="floor_lamp", action="set_brightness", level=3), "“level” in set_brightness"),
        ({"groups": {"reading_corner": ["lamp"]}}, "no device “lamp”"),
        ({"devices": {"tv": {"visible_to": ["alx"]}}}, "Did you mean alex?"),
        ({"devices": {"x": {"type": "switch", "entity": "script.open"}}}, "cannot be a switch"),
        ({"devices": {"x": {"type": "shade", "entity": "cover.garage"}}}, "already belongs"),
    ],
)
def test_a_reference_to_nothing_is_named(changes, told):
    with pytest.raises(BadHouse, match=told.replace("?", r"\?")):
        parsed(demo_house(**changes))


def test_two_names_clash_only_in_one_room():
    same = {"name": "Lamp"}
    assert not list(
        warnings_about(parsed(demo_house(devices={"floor_lamp": same, "kitchen_light": same})))
    )
    (warning,) = warnings_about(
        parsed(demo_house(devices={"floor_lamp": same, "reading_lamp": same}))
    )
    assert "reading_lamp and floor_lamp" in str(warning)
