"""How soon the encoder guesses among 500 devices, and how long the worst can take.

Each sentence goes to the guesser after the grammar, even if the grammar has read it.
"""

import gc
import time
from pathlib import Path

from dobby.understanding.encoder_guesser import EncoderGuesser
from dobby.understanding.intents import SpeakerContext
from dobby.understanding.interpreter import Interpreter
from dobby.values.clock import Clock
from evals.bench import in_scratch, print_times
from evals.houses import everyday_cases, mansion, view_of
from evals.phrases import DEVICES, awkward, naming
from tests.rig.encoder import real_encoder

_EVERY_NTH = 3


async def main(folder: Path) -> None:
    view = await view_of(mansion(DEVICES), folder)
    interpreter, encoder = Interpreter(view, Clock()), real_encoder()
    guesser = EncoderGuesser(lambda _house: encoder)

    def timed(text: str, room: str | None = "living room") -> float:
        """Seconds of this thread's processor time, so that a busy machine does not count."""
        context = SpeakerContext(view.house.room_key(room))
        interpreter.understand(text, context)  # As in the daemon. It compiles templates, once.
        began = time.thread_time()
        guesser(text, interpreter.surroundings(), context)
        return time.thread_time() - began

    first = timed("get the floor lamp going")
    gc.freeze()  # As the daemon does once it has started.
    texts = [it for kind in awkward(interpreter).values() for it in kind[:: _EVERY_NTH * 3]]
    times = {
        "Everyday sentences": [
            timed(it["say"], it.get("room")) for it in everyday_cases()[::_EVERY_NTH]
        ],
        "Sentences that name its devices": [timed(it) for it in list(naming(view))[::_EVERY_NTH]],
        "Awkward texts of up to 300 characters": [timed(it) for it in texts],
    }
    print_times(times)
    print(f"\nThe slowest: {max(max(it) for it in times.values()) * 1000:.0f} ms")
    print(f"The first guess, which loads the encoder: {first * 1000:.0f} ms")


if __name__ == "__main__":
    in_scratch(main)
