import pytest

from dobby.understanding.english.words import numbers_at, words_of
from dobby.wording.figures import figure
from tests.rig.device import Bench


@pytest.mark.parametrize(
    ("number", "written"),
    [
        (0.0423, "0.0423"),
        (-0.00007, "-0.00007"),
        (1.459, "1.459"),
        (100 / 3, "33.33"),
        (68, "68"),
        (0.1 + 0.2 - 0.3, "0"),
        (-0.0, "0"),
        (123456789012.5, "123456789012.5"),
    ],
)
def test_a_figure_keeps_its_meaning(number, written):
    assert figure(number) == written


@pytest.mark.parametrize(
    ("text", "number"), [("1,500", 1500), ("-12,000.5", -12000.5), ("2,000,000", 2e6)]
)
def test_commas_may_group_thousands(text, number):
    words = words_of(text)
    assert numbers_at(words, 0) == ((number, len(words)),)


@pytest.mark.parametrize("text", ["0,500", "1,5000", "1234,567"])
def test_commas_that_group_nothing_make_no_number(text):
    assert len(words_of(text)) == 2


def test_an_argument_may_group_thousands():
    action = Bench("light").device.kind.action("set_warmth")
    assert action.parse({"warmth": "2,700"}) == {"warmth": 2700}
