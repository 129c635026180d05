"""Changing a house file's text in place, so that every byte that is not about the change stays.

A round-trip YAML library re-indents the file, and drops a comment along with the entry above it.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile
from typing import Any, NamedTuple, TypeAlias

import yaml

from dobby.house.document import Document, Mistake
from dobby.house.model import BARE_LISTS
from dobby.house.scalars import as_key
from dobby.values.failures import Failure
from dobby.wording import say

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
        raise Failure(
            say("Dobby only writes to a house file in UTF-8. Save it so first.")
        ) from None
    mark, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
    try:
        editor, data = _Editor(text), Document(raw).data
        patch = _around_bare_lists(data, patch)
        editor.merge((), patch)
        result = (mark + editor.text).encode()
        if _without_empties(Document(result).data) == _without_empties(_merged(data, patch)):
            return result
    except (yaml.YAMLError, Mistake):
        pass
    raise Failure(
        say(
            "That part of the house file is shared through an anchor, or laid out in a way that"
            " Dobby cannot change safely. Make this change in an editor."
        )
    )


def _around_bare_lists(data: Mapping[str, Any], patch: Patch) -> Patch:
    """A scene or a group that is written as just its list stays so, until it gains another key."""
    fitted = dict(patch)
    for part, list_key in BARE_LISTS.items():
        for key, change in (patch.get(part) or {}).items():
            old = data.get(part, {}).get(as_key(key), {})
            if change is not None and not isinstance(old, dict):
                whole = {
                    name: it for name, it in {list_key: old, **change}.items() if it is not None
                }
                new = whole[list_key] if list(whole) == [list_key] else whole
                others = {name: it for name, it in fitted[part].items() if name != key}
                fitted[part] = others if new == old else {**others, key: new}
    return fitted


def _without_empties(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {key: kept for key, it in value.items() if (kept := _without_empties(it)) != {}}


def _merged(old: object, patch: object) -> object:
    if not isinstance(patch, Mapping):
        return _as_read(patch)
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


def _scalar_spans(node: yaml.Node) -> Iterator[tuple[int, int]]:
    if isinstance(node, yaml.ScalarNode):
        yield node.start_mark.index, node.end_mark.index
        return
    for child in node.value:
        for part in child if isinstance(child, tuple) else (child,):
            yield from _scalar_spans(part)


def _as_read(value: object) -> Any:
    return Document(inline([value]).encode()).data[0]


class _Item(NamedTuple):
    """One item of a block list, as it is written."""

    start: int  # Of the lines above it.
    end: int
    above: list[str]  # Comments and blank lines.
    text: str
    data: Any
    comments: list[str]  # Those within its own lines.


def _sources(old: list[Any], new: list[Any]) -> list[int | None]:
    """Return, for each new item, the index of the old one that it was, or None.

    That is an equal one if there is any. Failing that, it is a scene's step for the same device,
    and then a step whose device was changed where it stood.
    """

    def same(a: Any, b: Any, key: str) -> bool:
        are_steps = isinstance(a, dict) and isinstance(b, dict)
        return are_steps and as_key(a.get(key, "")) == as_key(b.get(key, ""))

    tests: list[Callable[[int, int], bool]] = [
        lambda i, j: old[i] == new[j],
        lambda i, j: same(old[i], new[j], "device") and same(old[i], new[j], "action"),
        lambda i, j: same(old[i], new[j], "device"),
        lambda i, j: i == j and isinstance(old[i], dict),
    ]
    sources: list[int | None] = [None] * len(new)
    unused = list(range(len(old)))
    for matches in tests:
        for j in (j for j, source in enumerate(sources) if source is None):
            if (found := next((i for i in unused if matches(i, j)), None)) is not None:
                sources[j] = found
                unused.remove(found)
    return sources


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
        items, new = self._items(node), [_as_read(it) for it in value]
        sources = _sources([it.data for it in items], new)
        lines: list[str] = []
        for item, data, source in zip(value, new, sources, strict=True):
            fresh = f"{' ' * dash}- {inline(item)}"
            if source is None:
                lines.append(fresh)
                continue
            # A comment above an item that has gone may be about those that follow it too.
            gone = len(list(takewhile(lambda at: at not in sources, reversed(range(source)))))
            lines += [line for it in items[source - gone : source + 1] for line in it.above]
            old = items[source]
            if old.data == data:
                lines.append(old.text)
            else:
                *earlier, last = old.comments or [""]
                lines += [*(" " * dash + it.lstrip() for it in earlier), fresh + last]
        last_kept = max((it for it in sources if it is not None), default=-1)
        lines += [line for it in items[last_kept + 1 :] for line in it.above]
        self._splice(items[0].start, items[-1].end, self._newline.join(lines))
        return True

    def _items(self, node: Any) -> list[_Item]:
        items: list[_Item] = []
        for each in node.value:
            first, end = self._line_start(each.start_mark.index), self._line_end(_end(each))
            start = self._past_line_end(items[-1].end) if items else self._comments_start(first)
            text = self.text[first:end]
            gaps = [first, *(at for span in _scalar_spans(each) for at in span), end]
            between = "\n".join(self.text[a:b] for a, b in zip(gaps[::2], gaps[1::2], strict=True))
            items.append(
                _Item(
                    start=start,
                    end=end,
                    above=self.text[start:first].splitlines(),
                    text=text,
                    data=Document(text.encode()).data[0],
                    comments=re.findall(r"[ \t]+#[^\r\n]*", between),
                )
            )
        return items

    def _comments_start(self, index: int) -> int:
        """Where the comment lines just above this line begin."""
        while index and self.text[(above := self._line_start(index - 1)) :].lstrip(" ")[0] == "#":
            index = above
        return index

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
