"""News for whoever has asked to hear it, on the event loop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

News = TypeVar("News")


class Signal(Generic[News]):
    """Calls each of its subscribers when news is emitted."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[News], object]] = []

    @contextmanager
    def subscribe(self, listener: Callable[[News], object]) -> Iterator[None]:
        """A listener must return at once: it runs inside `emit`."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def emit(self, news: News) -> None:
        for listener in tuple(self._listeners):
            listener(news)
