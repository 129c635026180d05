"""A schedule's draft as its form gives it, which may say what to do at the end."""

from dataclasses import replace

from pydantic import Field

from dobby.readings.latest import View
from dobby.schedules.task import End, Task
from dobby.services.drafts.parts import Unreadable
from dobby.services.drafts.schedules import ScheduleDraft, Step, steps_from


class DraftWithEndSteps(ScheduleDraft):
    then: list[Step] | None = Field(None, max_length=50)  # With none, the end undoes the start.


def with_end_steps(task: Task, draft: ScheduleDraft, view: View) -> Task:
    """Return the task with the steps that the draft gives its end, if it gives any."""
    if not isinstance(draft, DraftWithEndSteps) or draft.then is None or task.end_time is None:
        return task
    try:
        steps = steps_from(ScheduleDraft.model_validate({"steps": draft.then}), view)
    except Unreadable as error:
        raise Unreadable("then", str(error)) from None
    if task.end:
        return replace(task, end=replace(task.end, steps=steps))
    if steps:
        return replace(task.without_end(), end=End(timing=task.end_time, steps=steps))
    return task
