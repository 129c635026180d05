"""The real sentence encoder, fetched once into Dobby's usual cache and shared by the process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from dobby.host import encoder_files
from dobby.understanding.parsers.encoder.sentence_encoder import SentenceEncoder
from dobby.understanding.parsers.encoder.source import encoder_in

FOLDER = encoder_files.default_folder()


@cache
def real_encoder() -> SentenceEncoder:
    if not encoder_files.is_whole(FOLDER):
        with ThreadPoolExecutor(1) as thread:  # The caller may be inside an event loop.
            thread.submit(asyncio.run, encoder_files.fetch(FOLDER)).result()
    return encoder_in(FOLDER, FOLDER / "examples")
