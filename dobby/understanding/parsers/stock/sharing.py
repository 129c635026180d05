"""Holding each repeated part of a language's templates once, which halves their memory."""

from typing import Any

from hassil import Expression, Group, Intents, TextChunk


def parse_and_share(intents: Intents) -> None:
    """Parse every template now, where hassil would wait for a text that needs it."""
    seen: dict[object, Any] = {}
    for intent in intents.intents.values():
        for block in intent.data:
            for sentence in block.sentences:
                sentence.expression = _shared(sentence.expression, seen)
                clauses = sentence.get_required_clauses(intents.expansion_rules)
                own = frozenset(seen.setdefault(clause, clause) for clause in clauses)
                sentence.required_clauses = seen.setdefault(own, own)


def _shared(part: Expression, seen: dict[object, Any]) -> Expression:
    key: object
    if isinstance(part, TextChunk):
        part.parent = None  # Matching never reads it, and it would keep a duplicate alive.
        key = part.text
    elif isinstance(part, Group):
        part.items = [_shared(item, seen) for item in part.items]
        key = (type(part), getattr(part, "is_optional", None), *map(id, part.items))
    else:
        key = (type(part), repr(part))
    found: Expression = seen.setdefault(key, part)
    return found
