import pytest

from dobby.services import state_answers
from tests.rig.device import Bench
from tests.rig.house import bare_house
from tests.rig.talker import Talker


def listed(*items):
    held = [{"summary": it, "uid": str(at)} for at, it in enumerate(items)]
    return {"supported_features": 7, "open_items": held}


def talker(*items):
    devices = {"shopping_list": {"type": "todo", "entity": "todo.shopping"}}
    return Talker(bare_house(devices=devices), shopping_list=(str(len(items)), listed(*items)))


@pytest.mark.parametrize(
    ("asked", "uid"),
    [("the apples", "0"), ("an apple", "0"), ("berry", "1"), ("some tomatoes", "2")],
)
def test_an_item_is_found_with_an_article_or_in_another_number(asked, uid):
    shopping = Bench("todo").hear("3", **listed("Apples", "Berries", "Tomato"))
    assert shopping.decide("remove", item=asked).call.data == {"item": uid}


def test_a_part_of_an_item_takes_nothing_off():
    refusal = Bench("todo").hear("1", **listed("Oat milk")).decide("remove", item="milk")
    assert str(refusal.reason).endswith("It has “Oat milk”.")


def test_each_of_two_copies_is_ticked_off_and_confirmed():
    shopping = Bench("todo").hear("2", **listed("Milk", "Milk"))
    first, second = (shopping.command("complete", item="milk") for _ in range(2))
    assert [data["item"] for _, data in shopping.calls] == ["0", "1"]
    shopping.hear("1", **listed("Milk"))
    assert (shopping.outcomes(first), shopping.outcomes(second)) == (["confirmed"], [])
    assert shopping.hear("0", **listed()).outcomes(second) == ["confirmed"]


def test_an_item_that_is_added_many_times_at_once_is_added_once():
    shopping = Bench("todo").hear("0", **listed())
    commands = [shopping.command("add", item=it) for it in ("eggs", "Eggs", "eggs")]
    shopping.hear("1", **listed("eggs"))
    assert len(shopping.calls) == 1
    assert [shopping.outcomes(it) for it in commands] == [["confirmed"]] * 3


@pytest.mark.parametrize(
    ("said", "items"),
    [
        ("Ben & Jerry's", ["Ben & Jerry's"]),
        ("tea, Ben & Jerry's and jam", ["tea", "Ben & Jerry's", "jam"]),
        ("tea, jam & rice", ["tea", "jam", "rice"]),
        ("a loaf of bread and a bag of flour", ["a loaf of bread", "a bag of flour"]),
        ("two large tins of tuna and some olive oil", ["two large tins of tuna", "some olive oil"]),
        ("wash and dry the car", ["wash and dry the car"]),
    ],
)
def test_a_phrase_is_split_only_where_it_names_several_items(said, items):
    order = talker().understand(f"add {said} to the shopping list")
    assert [it.arguments["item"] for it in order.commands] == items


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("is jam on the shopping list?", "Yes. The shopping list has “Plum jam”."),
        ("are there any eggs on the list?", "Yes. The shopping list has “Egg”."),
        ("do we have rice on the list?", "No. The shopping list has no “rice”."),
    ],
)
def test_a_question_about_one_item_gets_a_yes_or_a_no(question, reply):
    house = talker("Plum jam", "Egg", *(f"Thing {it}" for it in range(500)))
    assert str(state_answers.answer(house.understand(question), house.view)) == reply


def test_a_long_list_is_not_read_out_whole():
    house = talker(*(f"Thing {it}" for it in range(500)))
    said = str(state_answers.answer(house.understand("is there anything on the list?"), house.view))
    assert said.endswith("Thing 39 and 460 more.")
