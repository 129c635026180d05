"""The field names of stored JSON are the record's format, so no rename in the code may reach them.

Each document in `stored/documents.json` was written by the classes of release 5d2431c, with every
field filled in. It stored no identities, phrases or timers, so those are as they were first stored.
"""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from dobby.ai.runs import Run
from dobby.control.discovery import Renamed
from dobby.house.adoption import FoundDevice
from dobby.house.identities import DeviceIdentity, PersonIdentity
from dobby.kitchen_timers.timer import KitchenTimer
from dobby.proposals.facts import Fact
from dobby.schedules.schedule import Schedule
from dobby.schedules.setpoints import Setpoint
from dobby.services.phrasebook.phrases import Phrase
from dobby.services.plans.plan_runner import PlanProgress
from dobby.services.plans.steps import Plan
from dobby.standing.notifications import Delivery
from dobby.values.decisions import Expectation
from dobby.watches.proposals import WatchProposal
from dobby.watches.watch import Breach, Watch

DOCUMENTS = json.loads((Path(__file__).parent / "stored/documents.json").read_text())
CLASSES = {
    "schedule": Schedule,
    "setpoint": Setpoint,
    "watch": Watch,
    "breach": Breach,
    "delivery": Delivery,
    "transcript": Run,
    "plan_progress": PlanProgress,
    "fact": Fact,
    "phrase": Phrase,
    "kitchen_timer": KitchenTimer,
    "plan_proposal": Plan,
    "watch_proposal": WatchProposal,
    "device_proposal": FoundDevice,
    "rename_proposal": Renamed,
    "expectation": Expectation,
    "device_identity": DeviceIdentity,
    "person_identity": PersonIdentity,
}


def without_newer_fields(dumped, stored):
    if isinstance(dumped, dict) and isinstance(stored, dict):
        return {
            name: without_newer_fields(value, stored[name])
            for name, value in dumped.items()
            if name in stored
        }
    if isinstance(dumped, list) and isinstance(stored, list) and len(dumped) == len(stored):
        return list(map(without_newer_fields, dumped, stored))
    return dumped


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_stored_json_loads_and_is_written_again_with_the_same_names_and_values(kind):
    adapter = TypeAdapter(CLASSES[kind])
    for stored in DOCUMENTS[kind]:
        loaded = adapter.validate_python(stored)
        dumped = adapter.dump_python(loaded, mode="json", by_alias=True)
        assert without_newer_fields(dumped, stored) == stored
