"""The bound on the work spent on one sentence."""

import pytest

from dobby.understanding.work_limit import TooTangled, bounded, spend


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
