"""A bound on the work spent on one sentence, since its readings multiply with its length.

Steps are counted, and not time, so that a sentence means the same on any machine.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")

_MOST_STEPS, _STEPS_A_DEVICE = 25_000, 50  # A step is about a microsecond.
_MOST_STEPS_TO_GUESS = 38_000


class TooTangled(Exception):
    """A sentence has used up its steps."""


@dataclass(slots=True)
class _Allowance:
    left: int
    extra: int
    deserves_extra: Callable[[], bool]


_allowance: ContextVar[_Allowance] = ContextVar("allowance")


@contextmanager
def bounded(devices: int, twice_if: Callable[[], bool] = lambda: False) -> Iterator[None]:
    """Count the steps within. `twice_if` is asked only when they run out, which is seldom."""
    steps = max(_MOST_STEPS, _STEPS_A_DEVICE * devices)
    with _allowing(_Allowance(steps, steps, twice_if)):
        yield


def bounded_for_a_guess(devices: int) -> AbstractContextManager[None]:
    """One allowance for every kind of guess at a sentence, so that their costs cannot add up."""
    steps = max(_MOST_STEPS_TO_GUESS, _STEPS_A_DEVICE * devices)
    return _allowing(_Allowance(steps, 0, lambda: False))


@contextmanager
def _allowing(allowance: _Allowance) -> Iterator[None]:
    token = _allowance.set(allowance)
    try:
        yield
    finally:
        _allowance.reset(token)


def counted(work: Callable[[], Result]) -> tuple[Result, int]:
    """The result, and its steps for the caller to spend. It may take as many as are left."""
    outer = _allowance.get(None)
    most = outer.left + outer.extra if outer else sys.maxsize
    token = _allowance.set(inner := _Allowance(most, 0, lambda: False))
    try:
        return work(), most - inner.left
    finally:
        _allowance.reset(token)


def spend(steps: int) -> None:
    if allowance := _allowance.get(None):
        allowance.left -= steps
        if allowance.left < 0 and allowance.deserves_extra():
            allowance.left, allowance.extra = allowance.left + allowance.extra, 0
        if allowance.left < 0:
            raise TooTangled
