"""The world letting us down, as opposed to a refusal (a value) or a bug (a traceback)."""


class Failure(Exception):
    """Its text is a sentence for a person: the cause, and the way forward if there is one."""


class BadInput(Failure):
    """What was sent cannot be read as a request at all, so nothing of it is recorded."""
