"""Sign-in links, short codes, sessions and tokens. The record holds only their hashes."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from dobby.record.connections import Queries
from dobby.values.failures import BadInput
from dobby.wording import say

INVITATION_LASTS = timedelta(hours=24)
_LONGEST_NAME = 60
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"  # None that could be taken for another.
_OPEN = "hash = $1 AND kind IN ('link', 'code') AND ended IS NULL AND expires > $2"


@dataclass(frozen=True)
class Credential:
    """Whom a session or a token stands for, and what it may do."""

    person: str
    agent: bool = False
    read_only: bool = False


@dataclass(frozen=True)
class Invitation:
    """A link and a code, each good once: a home-screen app has cookies of its own."""

    link: str
    code: str


def digest(secret: str) -> bytes:
    # No salt or stretching: these are random, not chosen, and a code lasts a day.
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def as_typed(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()


async def invite(queries: Queries, person: str, now: datetime) -> Invitation:
    link, code = secrets.token_urlsafe(24), "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
    await queries.rows(
        """INSERT INTO passes (hash, kind, person, made, expires)
           VALUES ($1, 'link', $3, $4, $5), ($2, 'code', $3, $4, $5)""",
        digest(link),
        digest(code),
        person,
        now,
        now + INVITATION_LASTS,
    )
    return Invitation(link, f"{code[:4]}-{code[4:]}")


async def invited(queries: Queries, secret: str, now: datetime) -> str | None:
    """Whom a link is for, without spending it. Never a code, which is short enough to guess."""
    sql = f"SELECT person FROM passes WHERE {_OPEN} AND kind = 'link'"
    row = await queries.row(sql, digest(secret), now)
    return row["person"] if row else None


async def spend(queries: Queries, secret: str, now: datetime, label: str) -> str | None:
    """Trade a link or code for a session. Of two at once, one gets it."""
    session = secrets.token_urlsafe(32)
    row = await queries.row(
        f"""WITH spent AS (UPDATE passes SET ended = $2 WHERE {_OPEN} RETURNING person)
            INSERT INTO passes (hash, kind, person, made, label)
            SELECT $3, 'session', person, $2, $4 FROM spent RETURNING id""",
        digest(secret),
        now,
        digest(session),
        label,
    )
    return session if row else None


async def add_session(
    queries: Queries, hashed: bytes, person: str, now: datetime, label: str
) -> None:
    """Sign in the browser that already holds the secret. One that was revoked stays revoked."""
    await queries.rows(
        """INSERT INTO passes (hash, kind, person, made, label) VALUES ($1, 'session', $2, $3, $4)
           ON CONFLICT (hash) DO NOTHING""",
        hashed,
        person,
        now,
        label,
    )


def token_name(typed: str) -> str:
    """Return the name with its spaces tidied, or raise `BadInput`."""
    if len(name := " ".join(typed.split())) > _LONGEST_NAME or not name.isprintable():
        raise BadInput(
            say("A token's name is up to {most} printable characters.", most=_LONGEST_NAME)
        )
    return name


async def mint(queries: Queries, holder: Credential, now: datetime, name: str = "") -> str:
    token = f"dobby_{secrets.token_urlsafe(32)}"
    await queries.rows(
        """INSERT INTO passes (hash, kind, person, agent, read_only, made, label)
           VALUES ($1, 'token', $2, $3, $4, $5, $6)""",
        digest(token),
        holder.person,
        holder.agent,
        holder.read_only,
        now,
        name,
    )
    return token


async def in_force(queries: Queries, only: bytes | None = None) -> dict[bytes, Credential]:
    rows = await queries.rows(
        """SELECT * FROM passes
           WHERE kind IN ('session', 'token') AND ended IS NULL
             AND ($1::bytea IS NULL OR hash = $1)""",
        only,
    )
    return {row["hash"]: Credential(row["person"], row["agent"], row["read_only"]) for row in rows}


async def end(queries: Queries, hashed: bytes, now: datetime) -> None:
    await queries.rows("UPDATE passes SET ended = $2 WHERE hash = $1", hashed, now)


async def note_use(queries: Queries, hashed: bytes, now: datetime) -> None:
    await queries.rows("UPDATE passes SET used = $2 WHERE hash = $1", hashed, now)


async def any_signed_in(queries: Queries, people: list[str]) -> bool:
    sql = "SELECT 1 FROM passes WHERE kind = 'session' AND ended IS NULL AND person = ANY($1)"
    return await queries.row(sql, people) is not None


@dataclass(frozen=True)
class SignIn:
    """A session, token, link or code, as Admin lists it."""

    id: int
    kind: str
    person: str
    agent: bool
    read_only: bool
    label: str  # A browser's user agent, or a token's name.
    made: datetime
    used: datetime | None


async def sign_ins(queries: Queries, now: datetime) -> list[SignIn]:
    """Browsers, tokens, and links and codes that have yet to be used."""
    rows = await queries.rows(
        """SELECT id, kind, person, agent, read_only, label, made, used FROM passes
           WHERE ended IS NULL AND (expires IS NULL OR expires > $1) ORDER BY id""",
        now,
    )
    return [SignIn(**row) for row in rows]


async def revoke(queries: Queries, sign_in: int, now: datetime) -> list[bytes]:
    sql = "UPDATE passes SET ended = $2 WHERE id = $1 AND ended IS NULL RETURNING hash"
    return [row["hash"] for row in await queries.rows(sql, sign_in, now)]


async def revoke_all_but(queries: Queries, people: list[str], now: datetime) -> list[bytes]:
    sql = "UPDATE passes SET ended = $2 WHERE person <> ALL($1) AND ended IS NULL RETURNING hash"
    return [row["hash"] for row in await queries.rows(sql, people, now)]


async def ever_signed_in(queries: Queries) -> set[str]:
    return {row["person"] for row in await queries.rows("SELECT DISTINCT person FROM passes")}
