"""The sentence encoder's files: where they are, whether they are whole, and fetching them."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from dobby.host.files import replace_file
from dobby.host.folders import programs_folder
from dobby.host.ownership import make_folder
from dobby.values.failures import Failure
from dobby.wording import say

REPOSITORY = "Xenova/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class PinnedFile:
    """One file of the encoder, named as on its hub."""

    name: str
    size: int
    sha256: str

    def path_in(self, folder: Path) -> Path:
        """Where the hub's own layout puts it, unless it lies directly in the folder."""
        flat = folder / Path(self.name).name
        return flat if flat.exists() else folder / self.name


TOKENIZER = PinnedFile(
    "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
WEIGHTS = PinnedFile(
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
FILES = (TOKENIZER, WEIGHTS)
TOTAL_BYTES = sum(file.size for file in FILES)


class EncoderUnavailable(Failure):
    """The encoder cannot be fetched, read or run."""


class EncoderMissing(EncoderUnavailable):
    """A file of the encoder is not there."""


def default_folder() -> Path:
    return programs_folder() / "sentence-encoder"


def check(folder: Path, files: tuple[PinnedFile, ...] = FILES) -> None:
    """Raise `EncoderUnavailable` unless each file is there and has its pinned hash."""
    for file in files:
        try:
            path = file.path_in(folder)
            with path.open("rb") as opened:
                digest = hashlib.file_digest(opened, "sha256").hexdigest()
        except FileNotFoundError:
            raise EncoderMissing(
                say("There is no {file} in {folder}.", file=file.name, folder=str(folder))
            ) from None
        except OSError as error:
            raise EncoderUnavailable(
                say(
                    "{file} cannot be read: {reason}.",
                    file=str(folder / file.name),
                    reason=error.strerror or str(error),
                )
            ) from None
        if digest != file.sha256:
            raise EncoderUnavailable(
                say("{file} is damaged, or is another model's.", file=str(path))
            )


def is_whole(folder: Path, files: tuple[PinnedFile, ...] = FILES) -> bool:
    try:
        check(folder, files)
    except EncoderUnavailable:
        return False
    return True


async def fetch(folder: Path, progress: Callable[[int], object] = lambda done: None) -> None:
    """Download whichever files are missing or damaged. `progress` is told the bytes in hand."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    timeout = aiohttp.ClientTimeout(sock_connect=10, sock_read=300)
    async with aiohttp.ClientSession(timeout=timeout, trust_env=True) as http:
        for file in FILES:
            if is_whole(folder, (file,)):
                continue
            async with http.get(f"{hub}/{REPOSITORY}/resolve/main/{file.name}") as response:
                content = await response.read()
            if hashlib.sha256(content).hexdigest() != file.sha256:
                raise EncoderUnavailable(say("The download does not have the expected hash."))
            make_folder(file.path_in(folder).parent, 0o755)
            replace_file(file.path_in(folder), content)
            progress(len(content))
