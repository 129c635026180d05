"""Failures and refusals as HTTP errors."""

from typing import TypeVar

from dobby.values.decisions import UNSEEN, Refusal
from dobby.values.failures import Failure
from dobby.wording import Message

Result = TypeVar("Result")
_FORBIDDING = ("person", "role", "narrowed", "read_only", "hands_only", "agent", UNSEEN)
_STATUS_BY_RULE = {
    **dict.fromkeys(_FORBIDDING, 403),
    "range": 422,
    "recipient": 422,
    "too_often": 429,
    "no_proposal": 404,
}


class Problem(Failure):
    """A failure with its own HTTP status."""

    def __init__(self, status: int, sentence: Message) -> None:
        super().__init__(sentence)
        self.status = status


class Refused(Problem):
    """A refusal, raised so that it is answered with the status for its rule."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(status_for(refusal.rule), refusal.reason)


def status_for(rule: str) -> int:
    return _STATUS_BY_RULE.get(rule, 409)


def unless_refused(result: Result | Refusal) -> Result:
    if isinstance(result, Refusal):
        raise Refused(result)
    return result
