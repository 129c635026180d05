"""Markup that a model or its server leaves in the text: thoughts, special tokens and calls."""

import re
from collections.abc import Iterable

_THOUGHT = r"(?:\w+:)?(?:think|thinking|thought|thoughts|reasoning|scratchpad)"
_OPENS = rf"<{_THOUGHT}>|\[{_THOUGHT}\]|◁think▷|<\|channel\|?>(?:analysis|thought)"
_CLOSES = rf"</{_THOUGHT}>|\[/{_THOUGHT}\]|◁/think▷|<channel\|>|<\|channel\|>final\s*<\|message\|>"
# Some chat templates open the thought themselves, so only its end is in the answer.
_UNOPENED = re.compile(rf"(?is)\A(?:(?!{_OPENS}).)*?(?:{_CLOSES})")
_THOUGHTS = re.compile(rf"(?is)(?:{_OPENS}).*?(?:{_CLOSES}|\Z)")
_WRAPPING = re.compile(
    r"(?i)</?(?:answer|response|final|s)>|<end_of_turn>|<\|(?:im_end|eot_id|end|endoftext|return)\|>"
)
_CALL = re.compile(
    r"""(?ix) </?(?:\w+:)?(?:tool_?call|function|invoke) | \[TOOL_(?:CALLS|REQUEST)\]
    | <[|\uff5c] | ```\s*(?:json|tool) | \{\s*["'][\w.-]+["']\s*: | "arguments" | "name" """
)


def without_thoughts(text: str) -> str:
    """What the model meant to be read. A thought that never ends takes the rest with it."""
    text = _THOUGHTS.sub("", _UNOPENED.sub("", text))
    return _WRAPPING.sub("", re.split(f"(?i){_CLOSES}", text)[-1]).strip()


def is_a_printed_call(text: str, tools: Iterable[str]) -> bool:
    """Whether the text holds a tool call that the server did not recognise as one."""
    return bool(_CALL.search(text)) or any(
        f"{name}(" in text or ("{" in text and name in text) for name in tools if "_" in name
    )
