"""The world letting us down, as opposed to a refusal (a value) or a bug (a traceback)."""

from dobby.wording import Message, verbatim


class Failure(Exception):
    """Its text is a sentence for a person: the cause, and the way forward if there is one.

    It is given a `Message`, unless only the CLI or a log can show it.
    """

    @property
    def message(self) -> Message:
        given = self.args[0] if len(self.args) == 1 else None
        return given if isinstance(given, Message) else verbatim(str(self))


class BadInput(Failure):
    """What was sent cannot be read as a request at all, so nothing of it is recorded."""
