import pytest

from dobby.control import events
from dobby.values.decisions import Refusal
from tests.rig.device import Bench


@pytest.mark.parametrize(
    ("state", "attributes"),
    [
        ("opening", {}),
        ("unknown", {}),
        ("open", {"assumed_state": True}),
        ("unknown", {"assumed_state": True}),
    ],
)
def test_a_door_that_might_go_the_wrong_way_is_refused(state, attributes):
    assert isinstance(Bench("garage_door").hear(state, **attributes).decide("close"), Refusal)


def test_a_door_that_starts_closing_during_the_commit_gets_no_call():
    door = Bench("garage_door").hear("open")
    instruction = door.decide("close")
    door.hear("closing").tell(events.Cleared(door.request, instruction))
    assert door.of(events.Send) == []
    assert door.hear("closed").outcomes(door.request.id) == ["confirmed"]


def test_a_door_that_goes_back_up_is_held():
    door = Bench("garage_door").hear("open")
    command = door.command("close")
    assert door.hear("closing").hear("opening").outcomes(command) == ["held"]


def test_asking_again_while_it_closes_sends_nothing_and_both_are_confirmed():
    door = Bench("garage_door").hear("open")
    first = door.command("close")
    second = door.hear("closing").command("close")
    door.hear("closed")
    assert door.outcomes(first) == door.outcomes(second) == ["confirmed"]
    assert len(door.of(events.Send)) == 1


def test_promise_3_a_group_of_doors_gets_no_call():
    bench = Bench("garage_door").hear("open", entity_id=["cover.a", "cover.b"])
    assert bench.decide("close").rule == "binding"


@pytest.mark.parametrize(
    ("name", "refused"), [("Garagentor", True), ("Front Gate Motor", True), ("Garage blind", False)]
)
def test_promise_3_a_cover_with_no_class_is_no_shade_if_its_name_is_a_way_in(name, refused):
    bench = Bench("shade").hear("closed", friendly_name=name, supported_features=3)
    assert (bench.actions == []) == refused
