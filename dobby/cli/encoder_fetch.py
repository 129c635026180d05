"""Fetching the sentence encoder from a terminal, with a progress bar."""

from dobby.host import encoder_files
from dobby.host.encoder_files import MEGABYTES, REPOSITORY, TOTAL_BYTES, EncoderUnavailable
from dobby.host.folders import DataFolder


async def fetch(data: DataFolder) -> None:
    folder = encoder_files.download_folder(data)
    if not encoder_files.is_whole(folder):
        from tqdm import tqdm

        print(f"Fetching the encoder that makes guesses: {REPOSITORY}, {MEGABYTES} MB.", flush=True)
        # With `disable=None`, only a terminal gets the bar.
        with tqdm(total=TOTAL_BYTES, unit="B", unit_scale=True, disable=None) as bar:
            await encoder_files.fetch(folder, lambda done: bar.update(done - bar.n))
    print(f"The encoder is in {folder}.", flush=True)


async def fetch_or_say_why_not(data: DataFolder) -> None:
    """For set-up, which succeeds without it."""
    try:
        await fetch(data)
    except EncoderUnavailable as failure:
        print(
            f"Note: {failure} Dobby works without it, and guesses less."
            " To try again, run `dobby fetch-encoder`.",
            flush=True,
        )
