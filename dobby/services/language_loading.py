"""Loading a language's replies and sentences in a thread, before anybody has to wait for them."""

from collections.abc import Iterable

from dobby.understanding import own_language, stock_reader
from dobby.values.tasks import in_thread
from dobby.wording.catalogues import language_for

_loaded = {"en"}


async def load_languages(codes: Iterable[str]) -> None:
    for code in sorted(set(codes) - _loaded):
        await in_thread(language_for, code)
        await in_thread(stock_reader.load, code)
        await in_thread(own_language.load, code)
        _loaded.add(code)
