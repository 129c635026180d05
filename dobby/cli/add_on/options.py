"""The add-on's options, which the Supervisor writes as JSON from its Configuration tab."""

import os
import re
from pathlib import Path

from pydantic import BaseModel, ValidationError

from dobby.host.secrets import is_withheld
from dobby.values.failures import Failure


class BadOption(Failure):
    """One sentence that names the option. It never quotes a value, which may be a secret."""

    def __init__(self, option: str, why: str) -> None:
        super().__init__(f"The option {option} {why}: mend it in the add-on's Configuration tab.")


class Variable(BaseModel, frozen=True, extra="forbid", strict=True):
    """An environment variable that the house file names for an outside tool."""

    name: str
    value: str


class Options(BaseModel, frozen=True, extra="forbid", strict=True):
    """What cannot go in the house file, because it is secret."""

    model_key: str | None = None
    variables: tuple[Variable, ...] = ()

    @classmethod
    def read(cls, path: Path) -> "Options":
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError as errors:
            error = errors.errors()[0]
        if not error["loc"]:
            raise Failure(f"{path} holds no options: save the add-on's Configuration tab again.")
        whys = {"extra_forbidden": "is not one of Dobby's", "missing": "is missing"}
        why = whys.get(error["type"], "has the wrong kind of value")
        raise BadOption(_place(*error["loc"]), why)

    def environment(self) -> dict[str, str]:
        """The variables that the options stand for, or `BadOption`."""
        found: dict[str, str] = {}
        for index, variable in enumerate(self.variables):
            name, value = variable.name.strip(), variable.value.strip()
            place = _place("variables", index, "name")
            if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
                raise BadOption(place, "must be letters, digits and _, with no digit first")
            if is_withheld(name) or name in os.environ:
                raise BadOption(place, "is a name that Dobby or the Supervisor uses")
            if name in found:
                raise BadOption(place, "repeats an earlier name")
            if not (value and value.isprintable()):
                raise BadOption(_place("variables", index, "value"), "must be one line of text")
            found[name] = value
        if key := (self.model_key or "").strip():
            if not re.fullmatch(r"[!-~]+", key):
                raise BadOption("model_key", "has a space or a character that no key has")
            found["DOBBY_MODEL_KEY"] = key
        return found


def _place(*steps: str | int) -> str:
    """Such as `variables.2.name`, counting from one as the reader does."""
    return ".".join(str(it + 1) if isinstance(it, int) else repr(it)[1:-1] for it in steps)
