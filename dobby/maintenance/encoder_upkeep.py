"""Looking after the sentence encoder: the doctor's check, and a download that pages can follow."""

import asyncio
import logging
from pathlib import Path

from dobby.host import encoder_files
from dobby.host.encoder_files import MEGABYTES, EncoderUnavailable
from dobby.host.secrets import is_add_on
from dobby.house.model import House
from dobby.maintenance.findings import Finding, Verdict
from dobby.understanding.parsers.encoder.source import EncoderSource
from dobby.values.tasks import Tasks, in_thread
from dobby.wording import Message, identifier, say, say_in, sentences

log = logging.getLogger(__name__)


async def check_encoder(house: House, source: EncoderSource) -> list[Finding]:
    """Never a fault, since the house works without it. The files are read, and not loaded."""
    subject = say_in("the small model that guesses what a sentence means", "Encoder")
    if (encoder := source(house)) is None:
        text = say("It is turned off, so Dobby guesses only at near misses.")
        return [Finding(subject, Verdict.GOOD, text)]
    loss = say("Without it, Dobby guesses only at near misses.")
    try:
        await in_thread(encoder_files.check, encoder.folder)
    except EncoderUnavailable as failure:
        return [Finding(subject, Verdict.DOUBTFUL, sentences(failure.message, loss, _hint(house)))]
    if encoder.why_it_cannot_run:
        return [Finding(subject, Verdict.DOUBTFUL, sentences(encoder.why_it_cannot_run, loss))]
    text = say("Its files in {folder} have the pinned hashes.", folder=identifier(encoder.folder))
    return [Finding(subject, Verdict.GOOD, text)]


def _hint(house: House) -> Message:
    if house.encoder.folder:
        return say(
            "Put {tokenizer} and {weights} there, from {repository} on Hugging Face.",
            tokenizer=encoder_files.TOKENIZER.name,
            weights=encoder_files.WEIGHTS.name,
            repository=encoder_files.REPOSITORY,
        )
    if is_add_on():
        return say("Download it under Admin → Doctor.")
    return say("Download it under Admin → Doctor, or run `dobby fetch-encoder`.")


class EncoderDownload:
    """Fetches the encoder while the house runs. It starts only when an owner asks."""

    def __init__(self, folder: Path) -> None:
        self.tasks = Tasks()
        self.percent: int | None = None  # Only while it is under way.
        self.trouble: Message | None = None  # Why the last one failed.
        self._folder = folder

    async def is_needed(self, house: House) -> bool:
        if not house.encoder.enabled or house.encoder.folder:
            return False
        return not await asyncio.to_thread(encoder_files.is_whole, self._folder)

    def start(self) -> None:
        if self.percent is None:
            self.percent, self.trouble = 0, None
            self.tasks.start(self._fetch())

    async def _fetch(self) -> None:
        try:
            if await encoder_files.fetch(self._folder, self._note_progress):
                log.info("Fetched the encoder, %d MB, into %s.", MEGABYTES, self._folder)
        except EncoderUnavailable as failure:
            log.warning("%s", failure)
            self.trouble = failure.message
        finally:
            self.percent = None

    def _note_progress(self, done: int) -> None:
        self.percent = 100 * done // encoder_files.TOTAL_BYTES
