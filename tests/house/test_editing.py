import re
import unicodedata

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from dobby.host.folders import shipped
from dobby.house.editing import edited
from dobby.house.parsing import parse_house
from dobby.values.failures import Failure

DEMO = shipped("house.yaml").read_bytes()


def changed_lines(before, after):
    old, new = before.decode().splitlines(), after.decode().splitlines()
    return [it for it in old if it not in new], [it for it in new if it not in old]


def test_an_edit_changes_its_own_line_and_keeps_that_lines_comment():
    after = edited(DEMO, {"devices": {"downstairs": {"range": [62, 75]}}})
    assert changed_lines(DEMO, after) == (
        ["    range: [60, 78] # Nobody, and no model, can set it outside this."],
        ["    range: [62, 75] # Nobody, and no model, can set it outside this."],
    )


def test_removing_an_entry_keeps_the_comment_that_heads_the_next():
    gone, new = changed_lines(DEMO, edited(DEMO, {"devices": {"front_door": None}}))
    assert ([line.split(":")[0].strip() for line in gone], new) == (["front_door"], [])


def test_a_file_from_notepad_stays_one():
    notepad = b"\xef\xbb\xbf" + DEMO.replace(b"\n", b"\r\n")
    patch = {"people": {"kim": {"role": "adult"}}, "model": {"base_url": "http://x", "name": "m"}}
    assert edited(notepad, patch) == b"\xef\xbb\xbf" + edited(DEMO, patch).replace(b"\n", b"\r\n")


def test_what_is_shared_through_an_anchor_is_left_for_an_editor():
    raw = b"people:\n  a: &same {role: owner}\n  b: *same\n"
    with pytest.raises(Failure, match="anchor"):
        edited(raw, {"people": {"a": {"role": "guest"}}})


@given(
    st.sampled_from(["downstairs", "front_door", "bedroom_light"]),
    st.sampled_from(["No", "~", "null", "1e3", "a: b", "#1", "{x}", "*", "“q”", "- a"])
    | st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=30),
)
def test_any_name_is_read_back_as_it_was_typed(key, name):
    house = parse_house(edited(DEMO, {"devices": {key: {"name": name}}}))
    assert house.devices[key] == parse_house(DEMO).devices[key].model_copy(
        update={"name": unicodedata.normalize("NFC", name)}
    )


def test_a_scene_written_as_just_its_steps_keeps_them_when_it_gains_a_name():
    assert edited(DEMO, {"scenes": {"good night": {}}}) == DEMO
    house = parse_house(edited(DEMO, {"scenes": {"good night": {"aliases": ["bedtime"]}}}))
    old = parse_house(DEMO).scenes["good_night"]
    assert house.scenes["good_night"] == old.model_copy(update={"aliases": ("bedtime",)})


SCENE = b"""scenes:
  night:
    # The baby wakes.
    - {device: a, action: turn_off} # Not b.
    - device: c
      action: turn_off
    # Last.
    - {device: d, action: turn_off}\r
# The end.
"""


@pytest.mark.parametrize("more", [{}, {"aliases": ["bed"]}])
@pytest.mark.parametrize("keys", ["acdx", "xacd", "ad", "axd", "a"])
def test_the_comments_among_a_scenes_steps_stay(keys, more):
    steps = [{"device": key, "action": "turn_off"} for key in keys]
    after = edited(SCENE, {"scenes": {"night": {"steps": steps, **more}}})
    assert re.findall(rb"# .*\.", after) == re.findall(rb"# .*\.", SCENE)
    assert yaml.safe_load(after)["scenes"]["night"] == ({"steps": steps, **more} if more else steps)


def test_a_steps_comments_stay_with_it_when_it_is_edited_and_moved():
    steps = [
        {"device": "d", "action": "turn_off"},
        {"device": "c", "action": "turn_on"},
        {"device": "a", "action": "set_brightness", "brightness": "5"},
    ]
    before = SCENE.replace(b"\r", b"").replace(b"device: c", b'device: "c" # Hall.')
    assert edited(before, {"scenes": {"night": {"steps": steps}}}).decode().splitlines()[2:] == [
        "    # Last.",
        "    - {device: d, action: turn_off}",
        "    - {device: c, action: turn_on} # Hall.",
        "    # The baby wakes.",
        "    - {device: a, action: set_brightness, brightness: 5} # Not b.",
        "# The end.",
    ]
