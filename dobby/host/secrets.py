"""Secrets from the environment, which must reach no child process."""

import os
from pathlib import Path

from dobby.values.failures import Failure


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
    return name.startswith(("DOBBY_", "PG", "PYTHON"))


def child_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not is_withheld(name)}
