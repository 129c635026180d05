"""Sentences that lean on the one before: "and the hall", "what about upstairs?", "a bit more"."""

from dataclasses import replace

from dobby.understanding.english.words import Sentence, Words, words_of
from dobby.understanding.intents import AskState, FieldQuestion, Intent, RunCommands, SpeakerContext
from dobby.understanding.parsers import grammar
from dobby.understanding.resolve.device_commands import CommandResolver
from dobby.understanding.resolve.questions import QuestionResolver


def asked_again(
    words: Words, context: SpeakerContext, questions: QuestionResolver
) -> AskState | None:
    recent = context.recent
    if (
        isinstance(recent, RunCommands) and "about" in words
    ):  # "What about the hall?" is no command.
        recent = AskState((FieldQuestion(recent.devices[0]),))
    if not isinstance(recent, AskState):
        return None
    found = (
        questions.again(recent, slots["device"]) for slots in grammar.WHAT_ABOUT.matches(words)
    )
    return next(filter(None, found), None)


def ordered_again(
    sentence: Sentence, context: SpeakerContext, orders: CommandResolver
) -> Intent | None:
    if not isinstance(recent := context.recent, RunCommands):
        return None
    words = sentence.words
    if grammar.MORE.fits(words[1:] if words[0] == "and" else words):
        steps = all("change" in it.arguments or "track" in it.tool.name for it in recent.commands)
        return RunCommands(recent.commands) if steps else None
    if _is_a_value(words, recent):
        return orders.read(("set", "it", "to", *words))
    if "now" in words_of(sentence.text)[:2] and words[0] != "and":  # "Now the hall."
        words = ("and", *words)
    found = (orders.again(recent, slots["device"]) for slots in grammar.AGAIN.matches(words))
    ruling = next(filter(None, found), None)
    both = (*recent.earlier, *recent.devices)
    return replace(ruling, earlier=both) if isinstance(ruling, RunCommands) else ruling


def _is_a_value(words: Words, order: RunCommands) -> bool:
    """After a step, a figure could be the next step. A bare one only ever corrects another."""
    given = [it.arguments for it in order.commands]
    if words in (("on",), ("off",)):
        return True
    if any("change" in it for it in given):
        return False
    return grammar.JUST_A_LEVEL.fits(words) or (all(given) and grammar.JUST_A_NUMBER.fits(words))
