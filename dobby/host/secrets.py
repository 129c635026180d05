"""Secrets from the environment, which must reach no child process."""

import os
from pathlib import Path

from dobby.values.failures import Failure

_SUPERVISORS_TOKENS = ("SUPERVISOR_TOKEN", "HASSIO_TOKEN")  # One token, under two names.
_IS_ADD_ON = "DOBBY_IS_ADD_ON"


def take_supervisors_token() -> str:
    """Return the add-on's token, and remove it from the environment that children inherit."""
    found = [os.environ.pop(name, "").strip() for name in _SUPERVISORS_TOKENS]
    if not any(found):
        raise Failure("There is no SUPERVISOR_TOKEN, so this is not a Home Assistant add-on.")
    os.environ[_IS_ADD_ON] = "yes"
    return next(filter(None, found))


def is_add_on() -> bool:
    """Whether Dobby has taken the Supervisor's token. Its owners then have no shell."""
    return _IS_ADD_ON in os.environ


def token_in_environment() -> str | None:
    return os.environ.get("DOBBY_HA_TOKEN", "").strip() or None


def home_assistant_token(file: Path) -> str:
    token = token_in_environment()
    if not token and file.exists():
        token = file.read_text("utf-8-sig", errors="replace").strip()
    if not token:
        raise Failure(
            "Dobby has no Home Assistant token: put a non-admin user's long-lived token in"
            f" DOBBY_HA_TOKEN or in {file}."
        )
    return token


def model_key() -> str | None:
    return os.environ.get("DOBBY_MODEL_KEY", "").strip() or None


def database_url() -> str | None:
    return os.environ.get("DOBBY_DATABASE_URL", "").strip() or None


def is_withheld(name: str) -> bool:
    """Dobby's own variables are secrets, and the others here would steer the wrong program."""
    return name.startswith(("DOBBY_", "PG", "PYTHON")) or name in _SUPERVISORS_TOKENS


def child_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not is_withheld(name)}
