"""Saying no over HTTP."""

from dobby.values.failures import Failure


class Problem(Failure):
    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status
