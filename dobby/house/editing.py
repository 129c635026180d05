"""Changing a house file's text in place, so that every byte that is not about the change stays.

A round-trip YAML library re-indents the file, and drops a comment along with the entry above it.
"""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any, TypeAlias

import yaml

from dobby.house.document import Document, Mistake
from dobby.house.model import BARE_LISTS
from dobby.house.scalars import as_key
from dobby.values.failures import Failure

Patch: TypeAlias = Mapping[str, Any]
"""A mapping is merged into the one in the file, None removes a key, and anything else replaces."""

_WIDTH = 100
_LINE_END = re.compile(r"\r?\n")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", text):  # Dobby reads it as text either way.
        return dumper.represent_scalar(
            f"tag:yaml.org,2002:{'float' if '.' in text else 'int'}", text
        )
    awkward = not text.isprintable() or text[:1] in "“‘"
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, '"' if awkward else None)


_Dumper.add_representer(str, _text)


def inline(value: object) -> str:
    listed = yaml.dump(
        [value],
        Dumper=_Dumper,
        default_flow_style=True,
        allow_unicode=True,
        sort_keys=False,
        width=2**30,
    )
    return listed.strip()[1:-1]


def block(key: str, value: object, indent: int = 0) -> list[str]:
    """A key and its value as lines: one, if it is an entry and short enough."""
    head = f"{' ' * indent}{inline(key)}:"
    nested = isinstance(value, list) and any(isinstance(item, dict) for item in value)
    if isinstance(value, list) and nested:
        return [head, *(f"{' ' * indent}  - {inline(item)}" for item in value)]
    line = f"{head} {inline(value)}"
    if isinstance(value, dict) and value and (not indent or len(line) > _WIDTH or "steps" in value):
        return [head, *(text for k, v in value.items() for text in block(k, v, indent + 2))]
    return [line]


def edited(raw: bytes, patch: Patch) -> bytes:
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        raise Failure("Dobby only writes to a house file in UTF-8. Save it so first.") from None
    mark, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
    try:
        editor, data = _Editor(text), Document(raw).data
        patch = _around_bare_lists(data, patch)
        editor.merge((), patch)
        result = (mark + editor.text).encode()
        if _solid(Document(result).data) == _solid(_merged(data, patch)):
            return result
    except (yaml.YAMLError, Mistake):
        pass
    raise Failure(
        "That part of the house file is shared through an anchor, or laid out in a way that Dobby"
        " cannot change safely. Make this change in an editor."
    )


def _around_bare_lists(data: Mapping[str, Any], patch: Patch) -> Patch:
    """A scene or a group that is written as just its list stays so, until it gains another key."""
    fitted = dict(patch)
    for part, just in BARE_LISTS.items():
        for key, change in (patch.get(part) or {}).items():
            old = data.get(part, {}).get(as_key(key), {})
            if change is not None and not isinstance(old, dict):
                whole = {name: it for name, it in {just: old, **change}.items() if it is not None}
                new = whole[just] if list(whole) == [just] else whole
                others = {name: it for name, it in fitted[part].items() if name != key}
                fitted[part] = others if new == old else {**others, key: new}
    return fitted


def _solid(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {key: kept for key, it in value.items() if (kept := _solid(it)) != {}}


def _merged(old: object, patch: object) -> object:
    if not isinstance(patch, Mapping):
        return Document(inline([patch]).encode()).data[0]  # As it will be read back.
    merged = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        merged[as_key(key)] = _merged(merged.get(as_key(key)), value)
    return {key: value for key, value in merged.items() if value is not None}


def _whole(value: object) -> object:
    """A patch as the value that it makes out of nothing."""
    if not isinstance(value, Mapping):
        return value
    made = {key: _whole(it) for key, it in value.items() if it is not None}
    return {key: it for key, it in made.items() if it != {} or value[key] == {}}


def _end(node: yaml.Node) -> int:
    """Where its last value ends. A block's own end mark lies beyond the comments that follow."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end(last[1] if isinstance(last, tuple) else last)
    return int(node.end_mark.index)


def _is_a_block_list(node: yaml.Node) -> bool:
    return isinstance(node, yaml.SequenceNode) and not node.flow_style


class _Editor:
    def __init__(self, text: str) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self.text = text
        self._root: yaml.Node | None = None

    def merge(self, path: tuple[str, ...], patch: Patch) -> None:
        present = {as_key(key.value): value for key, value in self._mapping(path).value}
        new = _whole({key: it for key, it in patch.items() if as_key(key) not in present})
        if isinstance(new, dict) and new:  # First, so that a block never has no keys at all.
            self._append(self._mapping(path), new)
        for key, value in patch.items():
            if (node := present.get(as_key(key))) is None:
                continue
            if isinstance(value, Mapping) and isinstance(node, yaml.MappingNode) and node.value:
                self.merge((*path, as_key(key)), value)
            elif not (_is_a_block_list(node) and self._amend(path, key, node, value)):
                self._replace(path, as_key(key), _whole(value))

    def _amend(self, path: tuple[str, ...], key: str, node: Any, value: object) -> bool:
        """Change a list item by item, so that the comments among its items stay."""
        first = self._line_start(node.value[0].start_mark.index)
        dash = len(self.text[first:]) - len(self.text[first:].lstrip(" "))
        if (
            isinstance(value, Mapping)
            and len(path) == 1
            and dash > self._mapping(path).start_mark.column
        ):
            self._splice(first, first, f"{' ' * dash}{BARE_LISTS[path[0]]}:{self._newline}")
            self.merge((*path, as_key(key)), value)
            return True
        if not (isinstance(value, list) and value):
            return False
        spans = [
            (self._line_start(it.start_mark.index), self._line_end(_end(it))) for it in node.value
        ]
        old = [repr(Document(self.text[start:end].encode()).data) for start, end in spans]
        new = [repr(Document(inline([it]).encode()).data) for it in value]
        for how, i, j, start, end in reversed(SequenceMatcher(None, old, new, False).get_opcodes()):
            lines = [f"{' ' * dash}- {inline(it)}" for it in value[start:end]]
            if how != "equal" and lines:
                at = spans[j - 1][1] if j else spans[0][0]
                self._splice(at, at, self._newline.join(["", *lines] if j else [*lines, ""]))
            for gone in reversed(spans[i:j] if how != "equal" else []):
                self._splice(gone[0], self._past_line_end(gone[1]), "")
        return True

    def _mapping(self, path: tuple[str, ...]) -> yaml.Node:
        if self._root is None:
            documents = yaml.compose_all(self.text, yaml.CSafeLoader)
            self._root = next(it for it in documents if isinstance(it, yaml.MappingNode))
        node = self._root
        for step in path:
            node = next(value for key, value in node.value if as_key(key.value) == step)
        return node

    def _append(self, mapping: Any, entries: dict[str, Any]) -> None:
        end = _end(mapping.value[-1][1])
        if mapping.flow_style:
            self._splice(end, end, f", {inline(entries)[1:-1]}")
            return
        indent, end = mapping.value[0][0].start_mark.column, self._line_end(end)
        lines = [line for key, value in entries.items() for line in block(key, value, indent)]
        self._splice(end, end, self._newline.join(["", *([] if indent else [""]), *lines]))

    def _replace(self, path: tuple[str, ...], name: str, value: object) -> None:
        mapping: Any = self._mapping(path)
        pairs = mapping.value
        at = next(index for index, (key, _) in enumerate(pairs) if as_key(key.value) == name)
        key, node = pairs[at]
        start, end = key.start_mark.index, _end(node)
        if value is not None:
            lines = block(key.value, value, key.start_mark.column)
            if mapping.flow_style:
                lines = [f"{inline(key.value)}: {inline(value)}"]
            self._splice(start, end, self._newline.join(lines).lstrip())
        elif not mapping.flow_style:
            self._splice(self._line_start(start), self._past_line_end(end), "")
        elif at + 1 < len(pairs):
            self._splice(start, pairs[at + 1][0].start_mark.index, "")
        else:
            self._splice(_end(pairs[at - 1][1]) if at else start, end, "")

    def _line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1

    def _line_end(self, index: int) -> int:
        found = _LINE_END.search(self.text, index)
        return found.start() if found else len(self.text)

    def _past_line_end(self, index: int) -> int:
        return self.text.find("\n", index) + 1 or len(self.text)

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text, self._root = self.text[:start] + text + self.text[end:], None
