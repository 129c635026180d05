"""A bound on the work spent on one sentence, since its readings multiply with its length.

Steps are counted, and not time, so that a sentence means the same on any machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_MOST_STEPS, _STEPS_A_DEVICE = 25_000, 50  # A step is about a microsecond.
_left: ContextVar[list[int]] = ContextVar("steps left")


class TooTangled(Exception):
    """A sentence has used up its steps."""


@contextmanager
def bounded(devices: int, times: int = 1) -> Iterator[None]:
    token = _left.set([times * max(_MOST_STEPS, _STEPS_A_DEVICE * devices)])
    try:
        yield
    finally:
        _left.reset(token)


def spend(steps: int) -> None:
    if left := _left.get(None):
        left[0] -= steps
        if left[0] < 0:
            raise TooTangled
