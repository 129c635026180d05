"""A small frozen model that turns a sentence into a vector, near those of like meaning.

numpy and onnxruntime are imported on first need: a house that never needs a guess
does not pay for them.
"""

import hashlib
import json
import logging
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from dobby.host import encoder_files
from dobby.host.encoder_files import TOKENIZER, WEIGHTS, EncoderUnavailable
from dobby.host.files import replace_file
from dobby.host.memory import release_freed_memory
from dobby.host.ownership import make_folder
from dobby.understanding.parsers.encoder.word_pieces import WordPieces
from dobby.values.failures import Failure
from dobby.wording import Message, say

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

log = logging.getLogger(__name__)

Vectors: TypeAlias = "NDArray[np.float32]"
DIMENSIONS = 384
MOST_TOKENS = 64
STEPS_TO_EMBED = 3000  # One sentence, as `work_limit` counts.
MOST_CACHED_LISTS = 32


class SentenceEncoder:
    """The encoder in one folder. Making one costs nothing; its methods block, so use a thread.

    Each method raises `EncoderUnavailable` if the files are missing or damaged.
    """

    def __init__(self, folder: Path, cache: Path | None = None) -> None:
        self.folder = folder
        self._cache = cache or encoder_files.default_folder() / "examples"
        self._lock = threading.Lock()
        self._model: _Model | None = None
        self._failed: tuple[object, Message] | None = None  # With which files, and why.
        self.why_it_cannot_run: Message | None = None  # Although its files are whole.

    def load(self) -> None:
        """Check the files and load them, unless that is done."""
        self._loaded()

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit row for each text, so that a dot product is a cosine."""
        model = self._loaded()
        import numpy as np

        rows = np.empty((len(texts), DIMENSIONS), np.float32)
        # Never in a batch: the model quantizes a batch as a whole, so a row would depend on its
        # neighbours.
        for index, text in enumerate(texts):
            rows[index] = model.embed(text)
        return rows

    def is_a_word(self, word: str) -> bool:
        """Whether the model knows it whole, as it does the commonest 20,000 words of English."""
        return self._loaded().is_a_word(word)

    def embed_examples(self, texts: Sequence[str]) -> Vectors:
        """As `embed`, for a fixed list. The rows are kept on disk, by a hash of the texts."""
        self._loaded()
        import numpy as np

        key = json.dumps([WEIGHTS.sha256, TOKENIZER.sha256, MOST_TOKENS, *texts])
        path = self._cache / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.f32"
        with suppress(OSError, ValueError):
            rows = np.fromfile(path, np.float32).reshape(len(texts), DIMENSIONS)
            if np.allclose(np.einsum("ij,ij->i", rows, rows), 1, atol=1e-3):
                with suppress(OSError):
                    os.utime(path)
                return rows
        rows = self.embed(texts)
        try:
            self._store(path, rows.tobytes())
        except (OSError, Failure) as error:
            log.warning("The encoder's examples cannot be kept in %s: %s", self._cache, error)
        release_freed_memory()
        return rows

    def _store(self, path: Path, content: bytes) -> None:
        make_folder(self._cache, 0o755)
        replace_file(path, content)
        by_use = sorted(self._cache.glob("*.f32"), key=lambda file: file.stat().st_mtime)
        for stale in by_use[:-MOST_CACHED_LISTS]:
            stale.unlink(missing_ok=True)

    def _loaded(self) -> "_Model":
        with self._lock:
            if self._model is None:
                self._model = self._load_unless_it_failed()
            return self._model

    def _load_unless_it_failed(self) -> "_Model":
        """After a failure it waits for the files to change, or every miss would hash them."""
        files = [_stamp(file.path_in(self.folder)) for file in encoder_files.FILES]
        if self._failed is None or self._failed[0] != files:
            try:
                return self._load()
            except EncoderUnavailable as failure:
                log.warning("The encoder makes no guesses. %s See `dobby doctor`.", failure)
                self._failed = files, failure.message
        raise EncoderUnavailable(self._failed[1])

    def _load(self) -> "_Model":
        encoder_files.check(self.folder)
        self.why_it_cannot_run = None
        try:
            return _Model(self.folder)
        except Exception as error:  # onnxruntime's errors share no base class.
            self.why_it_cannot_run = say("It cannot run here ({reason}).", reason=str(error))
            raise EncoderUnavailable(self.why_it_cannot_run) from error


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_ctime_ns


class _Model:
    def __init__(self, folder: Path) -> None:
        # Each library reads these as it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.add_session_config_entry("session.disable_prepacking", "1")  # It costs 10 MB.
        options.log_severity_level = 3
        self._session: Any = onnxruntime.InferenceSession(
            WEIGHTS.path_in(folder), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = WordPieces(TOKENIZER.path_in(folder))
        release_freed_memory()

    def is_a_word(self, word: str) -> bool:
        return word in self._tokenizer

    def embed(self, text: str) -> Vectors:
        import numpy as np

        ids = np.array([self._tokenizer.ids(text, MOST_TOKENS)], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        unit: Vectors = mean / np.linalg.norm(mean)
        return unit
