"""Saying no over HTTP."""

from typing import TypeVar

from dobby.values.decisions import UNSEEN, Refusal
from dobby.values.failures import Failure

Result = TypeVar("Result")
_FORBIDDING = ("person", "role", "narrowed", "read_only", "hands_only", "agent", UNSEEN)
_STATUS_BY_RULE = {**dict.fromkeys(_FORBIDDING, 403), "range": 422, "no_proposal": 404}


class Problem(Failure):
    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


class Refused(Problem):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(status_for(refusal.rule), refusal.reason)


def status_for(rule: str) -> int:
    return _STATUS_BY_RULE.get(rule, 409)


def unless_refused(result: Result | Refusal) -> Result:
    if isinstance(result, Refusal):
        raise Refused(result)
    return result
