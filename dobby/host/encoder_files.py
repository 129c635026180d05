"""The sentence encoder's files: where they are, whether they are whole, and fetching them."""

import asyncio
import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from dobby.host.folders import DataFolder, programs_folder
from dobby.host.locks import one_at_a_time
from dobby.host.ownership import inherit_owner, make_folder
from dobby.host.secrets import is_add_on
from dobby.values.failures import Failure
from dobby.wording import Message, identifier, say

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_HUB = "https://huggingface.co"
_CONNECT_WITHIN, _LONGEST_SILENCE = 10, 30  # Seconds.


@dataclass(frozen=True)
class PinnedFile:
    """One file of the encoder, named as on its hub."""

    name: str
    size: int
    sha256: str

    def path_in(self, folder: Path) -> Path:
        """Where the hub's own layout puts it, unless it lies directly in the folder."""
        flat = folder / Path(self.name).name
        return flat if os.path.lexists(flat) else folder / self.name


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
MEGABYTES = round(TOTAL_BYTES / 1e6)


class EncoderUnavailable(Failure):
    """The encoder cannot be fetched, read or run."""


def default_folder() -> Path:
    return programs_folder() / "sentence-encoder"


def download_folder(data: DataFolder | None) -> Path:
    """The cache that this user's houses share, or else the data folder where that will not do.

    An add-on's cache is lost at each start, and a house's own user never looks in root's.
    """
    if data is None:
        return default_folder()
    is_for_another_user = os.geteuid() == 0 and data.path.is_dir() and data.path.stat().st_uid != 0
    if is_add_on() or is_for_another_user or os.path.lexists(data.encoder):
        return data.encoder
    return default_folder()


def check(folder: Path, files: tuple[PinnedFile, ...] = FILES) -> None:
    """Raise `EncoderUnavailable` unless each file is there and has its pinned hash."""
    for file in files:
        try:
            path = file.path_in(folder)
            with path.open("rb") as opened:
                digest = hashlib.file_digest(opened, "sha256").hexdigest()
        except FileNotFoundError:
            raise EncoderUnavailable(
                say("There is no {file} in {folder}.", file=file.name, folder=identifier(folder))
            ) from None
        except OSError as error:
            raise EncoderUnavailable(
                say(
                    "{file} cannot be read: {reason}.",
                    file=identifier(folder / file.name),
                    reason=error.strerror or str(error),
                )
            ) from None
        if digest != file.sha256:
            raise EncoderUnavailable(
                say("{file} is damaged, or is another model's.", file=identifier(path))
            )


def is_whole(folder: Path, files: tuple[PinnedFile, ...] = FILES) -> bool:
    try:
        check(folder, files)
    except EncoderUnavailable:
        return False
    return True


async def fetch(folder: Path, progress: Callable[[int], object] = lambda done: None) -> bool:
    """Download whichever files are missing or damaged, and return whether there were any.

    `progress` is told how many of `TOTAL_BYTES` are in hand.
    """
    if await asyncio.to_thread(is_whole, folder):
        return False
    hub = os.environ.get("HF_ENDPOINT", "").rstrip("/") or _HUB
    timeout = aiohttp.ClientTimeout(sock_connect=_CONNECT_WITHIN, sock_read=_longest_silence())
    try:
        async with (
            one_at_a_time(folder / ".lock"),
            aiohttp.ClientSession(timeout=timeout, trust_env=True) as http,
        ):
            done = 0
            for file in FILES:
                if not await asyncio.to_thread(is_whole, folder, (file,)):
                    address = f"{hub}/{REPOSITORY}/resolve/{_REVISION}/{file.name}"
                    async with http.get(address, raise_for_status=True) as response:
                        await _save(response, file, folder, progress, done)
                progress(done := done + file.size)
    except aiohttp.ClientResponseError as error:
        raise _not_fetched(say("its hub answered HTTP {status}", status=error.status)) from None
    except TimeoutError:
        raise _not_fetched(say("its hub did not answer in time")) from None
    except aiohttp.ClientPayloadError:
        raise _not_fetched(say("the download was cut off")) from None
    except aiohttp.InvalidURL:
        raise _not_fetched(say("HF_ENDPOINT or the proxy is not a web address")) from None
    except aiohttp.ClientError as error:
        raise _not_fetched(say("its hub cannot be reached ({why})", why=str(error))) from None
    except OSError as error:
        why = say(
            "{folder} cannot be written ({why})", folder=identifier(folder), why=str(error.strerror)
        )
        raise _not_fetched(why) from None
    return True


async def _save(
    response: aiohttp.ClientResponse,
    file: PinnedFile,
    folder: Path,
    progress: Callable[[int], object],
    done_before: int,
) -> None:
    """The file takes its own name only once it has the pinned hash."""
    path, digest = file.path_in(folder), hashlib.sha256()
    draft = path.with_name(f".{path.name}.part")
    make_folder(path.parent)
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as opened:
            async for chunk in response.content.iter_any():
                digest.update(chunk)
                if opened.tell() + len(chunk) > file.size:
                    break
                await asyncio.to_thread(opened.write, chunk)  # An SD card can stall for seconds.
                progress(done_before + opened.tell())
        if digest.hexdigest() != file.sha256:
            raise _not_fetched(say("{file} did not have the pinned hash", file=file.name))
        inherit_owner(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _longest_silence() -> int:
    """In seconds. The variable is the one that the hub's own clients read."""
    given = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return int(given) if given.isdecimal() else _LONGEST_SILENCE


def _not_fetched(why: Message) -> EncoderUnavailable:
    return EncoderUnavailable(say("The encoder could not be fetched: {why}.", why=why))
