"""What is wrong with a form, as a sentence for each field."""

from pydantic import ValidationError

from dobby.values.text import capital
from dobby.values.validation_errors import complaint


def plain_errors(error: ValidationError) -> dict[str | None, str]:
    """Return one sentence for each field that is wrong, under None if it is about no one field."""
    found: dict[str | None, str] = {}
    for each in error.errors():
        found.setdefault(str(each["loc"][0]) if each["loc"] else None, as_sentence(complaint(each)))
    return found


def as_sentence(clause: str) -> str:
    text = capital(clause.strip())
    return text if text.endswith((".", "?")) else f"{text}."
