"""A plan to change a schedule notices an edit, and nothing else."""

from dataclasses import replace
from datetime import UTC, datetime, time

from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.timing import Timing
from dobby.services.plans.step_runner import fingerprint
from dobby.values.requests import Asker, Command

NOW = datetime(2027, 1, 1, tzinfo=UTC)


def schedule(arguments, lasts):
    steps = (Command("downstairs", "set_temperature", arguments),)
    task = Task(timing=Timing(days=(0,), at=time(7)), steps=steps, lasts=lasts)
    return Schedule(
        name="warm", author=Asker("alex", "Alex"), made=NOW, task=task, by_hand=True, cursor=NOW
    )


def test_a_schedule_that_was_read_back_from_the_record_is_unchanged():
    made = schedule({"temperature": 70, "mode": "heat"}, 600)
    read_back = schedule({"mode": "heat", "temperature": 70}, 600.0)
    assert fingerprint(made) == fingerprint(read_back)
    assert fingerprint(made) == fingerprint(replace(made, name="cosy"))
    assert fingerprint(made) != fingerprint(schedule({"temperature": 71, "mode": "heat"}, 600))


def test_a_field_that_is_not_used_is_no_part_of_the_fingerprint():
    assert "only_if" not in fingerprint(schedule({"temperature": 70}, None))
