"""The bound on the work spent on one sentence."""

import pytest

from dobby.understanding.intents import SpeakerContext
from dobby.understanding.resolve.targets import Targets
from dobby.understanding.work_limit import TooTangled, bounded, counted, spend
from tests.rig.talker import whole_talker


@pytest.mark.parametrize(("is_dear", "steps"), [(False, 50_000), (True, 100_000)])
def test_a_dear_sentence_gets_twice_the_steps_and_no_more(is_dear, steps):
    with bounded(1000, twice_if=lambda: is_dear):
        spend(steps - 1)
        spend(1)
        with pytest.raises(TooTangled):
            spend(1)


def test_a_sentence_within_its_steps_is_never_weighed():
    asked = []
    with bounded(1000, twice_if=lambda: asked.append(True)):
        spend(50_000)
    assert not asked


def test_counted_work_cannot_outrun_its_sentence():
    with bounded(1000), pytest.raises(TooTangled):
        counted(lambda: spend(100_001))


def test_a_sentence_takes_the_same_steps_when_its_names_are_remembered():
    names = whole_talker().interpreter.names

    def look_up():
        return Targets(names, SpeakerContext()).named(("the", "reading", "lamp"), None)

    first, second = counted(look_up), counted(look_up)
    assert [fit.key for fit in first[0][0].fits] == ["reading_lamp"]
    assert first == second
