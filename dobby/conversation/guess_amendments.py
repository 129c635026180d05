"""Answers that lean on the commands of a guess: "yes, at 7", or "no, the floor lamp"."""

import re
from dataclasses import replace
from typing import NamedTuple

from dobby.thread.batch_wording import imperatives
from dobby.understanding.english.caveats import has_a_time
from dobby.understanding.english.words import words_of
from dobby.understanding.frames import Interpretation
from dobby.understanding.intents import Guess, NotUnderstood, RunCommands, RunLater, SpeakerContext
from dobby.understanding.interpreter import Interpreter

_YES = r"(yes|yeah|yep|yup|sure|ok|okay)\b[\s,.!]*(please\b[\s,.!]*)?"
_OPENING = re.compile(rf"(?i)\s*({_YES}|(?P<no>no|nope|nah)\b[\s,.!]*)?(i (meant|mean|said) )?")
_YES_AND = re.compile(rf"(?i)\s*{_YES}(and|also)\b")
# After a command, these would repeat it. After a question, they choose nothing.
_NO_CHOICE = re.compile(r"(?i)\b(again|repeat|more time|same|too|both)\b|^\W*all\b")
_ONLY = re.compile(r"(?i)^(but )?(do it )?(only |just )?")
_FORBIDS = re.compile(r"(?i)\s*no (?!the |i )")  # "No front door".


class Amendment(NamedTuple):
    """What the guess now means. If it is no longer what was offered, it is itself a guess."""

    meaning: Interpretation
    is_accepted: bool


def amendment(
    guess: Guess, text: str, found: Interpretation, interpreter: Interpreter, room: str | None
) -> Amendment | None:
    """Read an utterance that means nothing alone as if each choice had just been asked for."""
    opening = _OPENING.match(text)
    assert opening  # It matches nothing at all, if need be.
    if not isinstance(found.intent, NotUnderstood) or _NO_CHOICE.search(text):
        return None
    rest, changed = text[opening.end() :], list[Interpretation]()
    for at, choice in enumerate(guess.choices):
        if not isinstance(choice.intent, RunCommands):
            continue
        if later := _at_another_time(choice.intent, rest, interpreter):
            return Amendment(replace(choice, intent=later), is_accepted=False)
        meant = _commands_after(choice.intent, rest, interpreter, room)
        if meant and meant.commands != choice.intent.commands:
            changed.append(replace(choice, intent=meant))
        elif meant and not (opening["no"] and (at == 0 or _FORBIDS.match(text))):
            return Amendment(choice, is_accepted=True)
    return Amendment(changed[0], is_accepted=False) if changed else None


def with_more(guess: Guess, text: str, found: Interpretation) -> RunCommands | None:
    """For "yes, and lock the door": the first choice's commands, and then those."""
    first, is_whole = guess.choices[0].intent, not any(frame.unread for frame in found.frames)
    if isinstance(first, RunCommands) and isinstance(found.intent, RunCommands):
        return first + found.intent if is_whole and _YES_AND.match(text) else None
    return None


def _at_another_time(offered: RunCommands, text: str, interpreter: Interpreter) -> RunLater | None:
    """The grammar reads the offer with the time, so that its own rules for times apply."""
    time = _ONLY.sub("", text)
    if not has_a_time(words_of(time)):
        return None
    steps = [(it.device, it.tool.action.name, it.arguments) for it in offered.commands]
    later = interpreter.understand(f"{imperatives(interpreter.view.house, steps)} {time}")
    if not (isinstance(later, RunLater) and isinstance(later.what, RunCommands)) or later.then:
        return None
    return replace(later, what=offered) if later.what.commands == offered.commands else None


def _commands_after(
    offered: RunCommands, text: str, interpreter: Interpreter, room: str | None
) -> RunCommands | None:
    context = SpeakerContext(room, recent=offered)
    for follow_up in (text, f"and {text}"):
        found = interpreter.interpret(follow_up, context)
        if isinstance(found.intent, RunCommands) and not any(it.unread for it in found.frames):
            return replace(found.intent, earlier=())
    return None
