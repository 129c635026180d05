"""The checkpoint's own limits on a model, without the conversation's policy that comes first."""

from uuid import uuid4

import pytest

from dobby.control.dispatcher import Batch, CommandList
from dobby.devices.registry import TYPES
from dobby.values.decisions import Instruction
from dobby.values.requests import Asker, Channel, Command

ALEX = Asker("alex", "Alex")


@pytest.mark.parametrize(
    ("settings", "trusted", "passing"),
    [
        ({"preset": "advise"}, False, []),
        ({"preset": "propose"}, False, []),
        ({"preset": "propose"}, True, ["kitchen_light"]),
        ({"preset": "propose", "trust": False}, True, []),
        ({"preset": "act"}, False, ["kitchen_light", "fountain"]),
        ({"preset": "act", "enabled": False}, False, []),
        ({"preset": "anything goes"}, True, []),
    ],
)
async def test_the_checkpoint_holds_each_preset_by_itself(idle, model, settings, trusted, passing):
    rig = await idle.start(
        model=model.settings(**settings), devices={"floor_lamp": {"destructive": True}}
    )
    dispatcher, devices = rig.services.dispatcher, ["kitchen_light", "fountain", "floor_lamp"]
    if trusted:
        rig.services.trust.grant(ALEX)
    command_list = CommandList([Command(it, "turn_on", {}) for it in devices])
    verdicts = dispatcher.rehearse(
        Batch(id=uuid4(), asker=ALEX, channel=Channel.MODEL, command_list=command_list)
    )
    assert [
        key for key, it in zip(devices, verdicts, strict=True) if isinstance(it, Instruction)
    ] == passing


def test_only_these_types_can_ever_be_trusted():
    routine = {name for name, it in TYPES.items() if it.routine}
    assert routine == {"fan", "light", "speaker", "todo", "tv"}
