"""The language of whoever is reading. A channel sets it once it knows who that is."""

from contextvars import ContextVar

from dobby.wording import ENGLISH, Language, Message

READER_LANGUAGE: ContextVar[Language] = ContextVar("reader_language", default=ENGLISH)


def for_the_reader(message: Message) -> str:
    """Return the message as text, in the reader's language."""
    return message.render(READER_LANGUAGE.get())
