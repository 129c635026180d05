"""Messages: what Dobby says, held as whole sentences with typed arguments until it is shown.

    say("Locking {device}.", device=the("front door"))

Only a channel renders one, in its reader's language. `str(message)` is the English, for the CLI,
logs and prompts.
"""

from dobby.wording.compose import (
    NOTHING,
    all_of,
    capitalised,
    comma_list,
    duration,
    full_stop,
    grouped,
    identifier,
    lines,
    money,
    number,
    one_of,
    rough_duration,
    say,
    say_in,
    say_plural,
    sentences,
    single_spaced,
    the,
    verbatim,
)
from dobby.wording.data import with_messages_rendered
from dobby.wording.language import ENGLISH, Language
from dobby.wording.messages import Message, from_stored, to_stored
from dobby.wording.speakers import speaker_label

__all__ = [
    "ENGLISH",
    "NOTHING",
    "Language",
    "Message",
    "all_of",
    "capitalised",
    "comma_list",
    "duration",
    "from_stored",
    "full_stop",
    "grouped",
    "identifier",
    "lines",
    "money",
    "number",
    "one_of",
    "rough_duration",
    "say",
    "say_in",
    "say_plural",
    "sentences",
    "single_spaced",
    "speaker_label",
    "the",
    "to_stored",
    "verbatim",
    "with_messages_rendered",
]
