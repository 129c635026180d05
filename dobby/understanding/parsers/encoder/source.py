"""Which encoder a house uses: the one that Dobby fetched, one in the owner's folder, or none."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from dobby.host import encoder_files
from dobby.host.folders import DataFolder
from dobby.house.model import House
from dobby.house.paths import named_path
from dobby.understanding.parsers.encoder.sentence_encoder import SentenceEncoder


@dataclass(frozen=True)
class EncoderSource:
    """Follows the house file, so that a change to `encoder` needs no restart."""

    house_file: Path
    data: DataFolder | None

    def __call__(self, house: House) -> SentenceEncoder | None:
        if not house.encoder.enabled:
            return None
        own, named = encoder_files.download_folder(self.data), house.encoder.folder
        # The owner's folder is never written to.
        return encoder_in(named_path(self.house_file, named) if named else own, own / "examples")


@lru_cache(maxsize=2)
def encoder_in(folder: Path, cache: Path) -> SentenceEncoder:
    """One for the whole process, since each that is loaded holds its own copy of the model."""
    return SentenceEncoder(folder, cache)
