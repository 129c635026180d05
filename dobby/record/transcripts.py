"""How long the AI's transcripts are kept."""

from datetime import datetime, timedelta

from dobby.record.connections import Queries

KEPT_FOR = timedelta(days=30)
_NOTE = {"role": "system", "content": f"A transcript is kept for {KEPT_FOR.days} days only."}


async def prune(queries: Queries, now: datetime) -> None:
    """Erases what older runs were sent and answered. Each keeps its subject, status and cost."""
    await queries.rows(
        """UPDATE transcripts SET body = body || $2
           WHERE NOT live AND (body ->> 'at')::timestamptz < $1 AND NOT body @> $2""",
        now - KEPT_FOR,
        {"messages": [_NOTE], "cause": ""},
        patience=300,
    )
