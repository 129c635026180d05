import pytest
from pydantic import ValidationError

from tests.rig.replay import REPLAYS, Scene
from tests.rig.replay_parts import Mismatch

SCENES = {
    str(path.relative_to(REPLAYS).with_suffix("")): path for path in sorted(REPLAYS.rglob("*.yaml"))
}

WRONG_AT_EVERY_STEP = """
about: Each step has one thing wrong with it.
model: {preset: act}
steps:
  - say: kitchen light on
    thread: [Turning on the kitchen light., "Confirmed: *"]
  - say: kitchen light off
    calls: light.turn_on light.kitchen
    thread: [Turning off the kitchen light., "Confirmed: *"]
  - say: is the kitchen light on?
    thread: Yes. *
  - say: kitchen light on
    calls: light.turn_on light.kitchen
    thread: Turning on the kitchen light.
  - say: is the kitchen light on?
    model: {prose: Never asked for.}
    thread: Yes. *
  - say: tell me a joke
    thread: "*"
  - say: tell me a joke
    model: {prose: Ha., offered: lock_open, not_offered: light_*, sees: riddle, never_sees: joke}
    thread: The AI says*
  - reader: sam
    finds: kitchen light on
"""


@pytest.mark.parametrize("name", SCENES)
async def test_the_scene_goes_as_written(name, idle, model):
    await Scene.parse(SCENES[name].read_text(encoding="utf-8")).play(idle, model)


def test_the_scenes_are_found():
    assert len(SCENES) >= 60


async def test_a_scene_fails_at_each_step_that_expects_the_wrong_thing(idle, model):
    with pytest.raises(Mismatch) as failure:
        await Scene.parse(WRONG_AT_EVERY_STEP).play(idle, model)
    assert [line for line in str(failure.value).splitlines() if line.startswith("step ")] == [
        "step 1: calls",
        "step 2: calls",
        "step 3: thread",
        "step 4: thread",
        "step 5: model turns: 1 scripted, 0 asked for",
        "step 6: model turns: 0 scripted, 1 asked for",
        "step 7: the model was not offered lock_open",
        "step 7: the model was offered light_*",
        "step 7: the prompt lacks 'riddle':",
        "step 7: the prompt holds 'joke':",
        "step 8: sam's thread",
    ]


@pytest.mark.parametrize(
    ("rest", "complaint"),
    [
        ("steps: [{say: hello}], modle: {}", "modle"),
        ("steps: [{say: hello, thraed: Hello.}]", "thraed"),
        ("steps: [{say: hello, model: {prose: Hi., seen: hello}}]", "seen"),
        ("steps: [{say: hello, wait: 2m}]", "say.wait"),
        ("steps: [{shout: hello}]", "one of these keys"),
        ("steps: [{until: 22:00}]", "in quotes"),
    ],
)
def test_a_slip_in_a_scene_is_refused_and_not_skipped(rest, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Scene.parse(f"{{about: A slip., {rest}}}")
